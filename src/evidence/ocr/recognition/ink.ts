import { bottom, right, type Box } from "../../../base/boxes.js";
import { contrast } from "../../pixels.js";
import type { Crop } from "./crop.js";
import { SAME_GROUND, groundsOf, type Ground } from "./ground.js";

/** A line as ink on paper, whatever its colours were: 0 is the background and 255 is the text. */
export interface Ink {
  width: number;
  height: number;
  values: Uint8ClampedArray;
}

/** From `start` up to, and not with, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** A pixel with this much ink is part of a stroke, and not of its soft edge. */
export const INKED = 72;

export function inkOf(crop: Crop): Ink {
  const ink = { width: crop.width, height: crop.height, values: new Uint8ClampedArray(crop.pixels.length) };
  for (const ground of groundsOf(crop)) {
    lift(crop, ground, ink);
    stretch(ink, { start: ground.x, end: ground.x + ground.width });
  }
  return ink;
}

/** Sets each pixel to its distance from the ground. A shadow, which lies the other way from the text, is left out. */
function lift({ width, pixels }: Crop, area: Ground, { values }: Ink): void {
  const signed = new Int16Array(values.length);
  let lean = 0;
  for (let y = area.y; y < area.y + area.height; y++) {
    const start = y * width + area.x;
    const end = y * width + area.x + area.width;
    const first = pixels[start]!;
    const last = pixels[end - 1]!;
    const inGradient = contrast(first, last) <= 3 && contrast(first, area.colour) <= 1.5 * SAME_GROUND;
    const ground = inGradient ? first : area.colour;
    for (let at = start; at < end; at++) {
      const blue = (pixels[at]! & 255) - (ground & 255);
      const green = ((pixels[at]! >> 8) & 255) - ((ground >> 8) & 255);
      const red = (pixels[at]! >> 16) - (ground >> 16);
      values[at] = (Math.abs(red) + 2 * Math.abs(green) + Math.abs(blue)) >> 2;
      signed[at] = (red + 2 * green + blue) >> 2;
      lean += signed[at]! * values[at]!;
    }
  }
  for (let at = 0; at < values.length; at++) if (signed[at]! * Math.sign(lean) < -0.9 * values[at]!) values[at] = 0;
}

/** Brings the text to full strength, a word at a time, so that a grey word beside a black one is not lost. */
function stretch({ width, height, values }: Ink, ground: Span): void {
  const peaks = new Uint8ClampedArray(width);
  for (let y = 0; y < height; y++) {
    for (let x = ground.start; x < ground.end; x++) peaks[x] = Math.max(peaks[x]!, values[y * width + x]!);
  }
  const peakIn = ({ start, end }: Span): number => Math.max(1, peakOf(peaks.subarray(start, end)));
  const strongest = peakIn(ground);
  const scales = new Float32Array(width).fill(255 / strongest);
  for (const word of spansOf(width, (x) => peaks[x]! > 16, height / 5)) {
    if (peakIn(word) < 0.7 * strongest) scales.fill(255 / Math.max(peakIn(word), 40), word.start, word.end);
  }
  for (let y = 0; y < height; y++) {
    for (let x = ground.start; x < ground.end; x++) values[y * width + x]! *= scales[x]!;
  }
}

export function peakOf(values: Uint8ClampedArray): number {
  let peak = 0;
  for (let at = 0; at < values.length; at++) if (values[at]! > peak) peak = values[at]!;
  return peak;
}

/** For each row, the start and end of each stretch that has at least this much ink, in turn. */
export function runsOf({ width, height, values }: Ink, least: number): number[][] {
  const rows: number[][] = [];
  for (let y = 0; y < height; y++) {
    const runs: number[] = [];
    for (let x = 0; x < width; x++) if (values[y * width + x]! >= least !== (runs.length % 2 === 1)) runs.push(x);
    if (runs.length % 2 === 1) runs.push(width);
    rows.push(runs);
  }
  return rows;
}

/** The stretches below `count` where `holds` is true. Gaps of up to `bridge` do not end one. */
export function spansOf(count: number, holds: (at: number) => boolean, bridge = 0): Span[] {
  const spans: Span[] = [];
  for (let at = 0; at < count; at++) {
    if (!holds(at)) continue;
    const last = spans.at(-1);
    if (last && at - last.end <= bridge) last.end = at + 1;
    else spans.push({ start: at, end: at + 1 });
  }
  return spans;
}

/** The ink of some columns, with one more on each side for its soft edge. */
export function columnsOf(ink: Ink, { start, end }: Span): Ink {
  const width = end - start + 2;
  const valueAt = (_: unknown, at: number): number => inkAt(ink, start - 1 + (at % width), Math.floor(at / width));
  return { width, height: ink.height, values: Uint8ClampedArray.from({ length: width * ink.height }, valueAt) };
}

export function inkAt({ width, values }: Ink, x: number, y: number): number {
  return x >= 0 && x < width ? (values[y * width + x] ?? 0) : 0;
}

export function inked(ink: Ink, x: number, y: number): boolean {
  return inkAt(ink, x, y) >= INKED;
}

/** The share of the box's columns that have ink in it. */
export function coverOf(ink: Ink, { x, y, width, height }: Box, least = INKED): number {
  let count = 0;
  for (let column = x; column < x + width; column++) {
    let row = y;
    while (row < y + height && inkAt(ink, column, row) < least) row++;
    if (row < y + height) count++;
  }
  return count / width;
}

export function erase({ width, height, values }: Ink, box: Box): void {
  for (let y = Math.max(0, box.y); y < Math.min(height, bottom(box)); y++) {
    values.fill(0, y * width + Math.max(0, box.x), y * width + Math.min(width, right(box)));
  }
}
