import { channel } from "../../pixels.js";
import { bottom, right, sharedArea, type Box } from "../../../base/boxes.js";
import type { Work } from "../../../base/slices.js";
import { findShapes } from "../layout/shapes.js";
import type { Crop } from "../recognition/crop.js";
import { peakOf, runsOf, type Ink } from "../recognition/ink.js";
import { rowsOfGlyphs } from "./glyph-rows.js";
import { eraseLines } from "./strokes.js";

/** What may be a line of text, as ink on paper. Its box is in the area's pixels, and its ink has a margin of one. */
export interface Inking {
  box: Box;
  ink: Ink;
  /** A line ran through it, and was erased. */
  isStruck: boolean;
}

/**
 * Shares of the way from an area's middle colour to its strongest. The high one leaves out a pattern behind the text,
 * and the low one takes in grey text beside something black.
 */
const LEVELS = [0.7, 0.42, 0.2];
const LEAST_CONTRAST = 20;
/** Two boxes that share this much are one line, found at two levels. */
const SAME_LINE = 0.75;

/** Finds text by its colour, where the first look goes by edges: what is darker than its ground, or lighter. */
export function* inkingsIn(area: Crop): Work<Inking[]> {
  const found: Inking[] = [];
  for (const way of [-1, 1]) {
    const depths = yield* depthsOf(area, way);
    const strongest = peakOf(depths.values);
    for (const level of LEVELS.map((share) => share * strongest).filter((each) => each >= LEAST_CONTRAST / 2)) {
      const { ink, erased } = yield* eraseLines(depths, level);
      const glyphs = yield* findShapes(runsOf(ink, level));
      for (const box of yield* rowsOfGlyphs(glyphs, area)) {
        const inking = lifted(ink, box, level, erased);
        const same = found.findIndex((other) => isSame(other.box, box));
        // The lower level has the soft edges of the letters, unless it also has their ground.
        if (same < 0) found.push(inking);
        else if (found[same]!.isStruck === inking.isStruck && level > 0.3 * strongest) found[same] = inking;
        yield;
      }
    }
  }
  return found;
}

/** How far each pixel is from the area's middle colour, towards dark or light, in the channel where it is furthest. */
function* depthsOf({ width, height, pixels }: Crop, way: number): Work<Ink> {
  const values = new Uint8ClampedArray(pixels.length);
  for (const shift of [0, 8, 16]) {
    deepen(values, pixels, shift, way);
    yield;
  }
  return { width, height, values };
}

function deepen(values: Uint8ClampedArray, pixels: Uint32Array, shift: number, way: number): void {
  const counts = new Uint32Array(256);
  for (let at = 0; at < pixels.length; at++) counts[channel(pixels[at]!, shift)]!++;
  let median = 0;
  for (let sum = counts[0]!; sum < pixels.length / 2; sum += counts[median]!) median++;
  for (let at = 0; at < pixels.length; at++) {
    const depth = way * (channel(pixels[at]!, shift) - median);
    if (depth > values[at]!) values[at] = depth;
  }
}

/** The box's ink at full strength. All that is no deeper than its ground, pattern and all, becomes paper. */
function lifted(from: Ink, box: Box, level: number, erased: Uint8Array): Inking {
  const width = box.width + 2;
  const height = box.height + 2;
  const values = new Uint8ClampedArray(width * height);
  const around: number[] = [];
  let struck = 0;
  for (let y = Math.max(0, box.y - 1); y <= Math.min(from.height - 1, bottom(box)); y++) {
    const isMiddle = y > box.y + 0.2 * box.height && y < box.y + 0.75 * box.height;
    for (let x = Math.max(0, box.x - 1); x <= Math.min(from.width - 1, right(box)); x++) {
      const depth = from.values[y * from.width + x]!;
      values[(y - box.y + 1) * width + x - box.x + 1] = depth;
      if (y < box.y || y === bottom(box)) around.push(depth);
      if (isMiddle) struck += erased[y * from.width + x]!;
    }
  }
  const paper = Math.min(0.9 * level, around.sort((a, b) => a - b)[Math.floor(0.9 * around.length)] ?? 0);
  const peak = Math.max(level, peakOf(values));
  const stretched = values.map((depth) => (255 * (depth - paper)) / (peak - paper));
  return { box, ink: { width, height, values: stretched }, isStruck: struck >= Math.min(18, 0.4 * box.width) };
}

function isSame(a: Box, b: Box): boolean {
  return sharedArea(a, b) >= SAME_LINE * Math.max(a.width * a.height, b.width * b.height);
}
