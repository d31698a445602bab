import { bottom, type Box } from "../../../base/boxes.js";
import { mapped, type Work } from "../../../base/slices.js";
import { channel, colourAt, contrast, pixelsOf } from "../../pixels.js";
import type { Frame } from "../../types.js";
import type { Shape } from "../layout/shapes.js";
import { commonest } from "../recognition/ground.js";
import { rowsOfGlyphs } from "../second-look/glyph-rows.js";
import { cutOut, MOST_REDRAWN, type Redrawing } from "./redrawing.js";

/** Of 255: the soft edge of the faintest letter, and the contrast from which the line finder sees all of a letter. */
export const FAINT_EDGE = 5;
const STRONGEST = 48;
/** As WCAG measures contrast. Under this, text counts as not shown, so that grey on grey is still a bug. */
const LEAST_RATIO = 1.25;
/** In pixels. */
const LOWEST_LINE = 6;

/** The rows of faint shapes, as black on white. `shapes` are made of the edges of `FAINT_EDGE`. */
export function* faintLines(frame: Frame, shapes: readonly Shape[]): Work<Redrawing[]> {
  const faint = (yield* mapped(shapes, (shape) => (isFaint(frame, shape) ? [shape] : []))).flat();
  const boxes: Box[] = [];
  for (const group of yield* byGround(frame, faint)) boxes.push(...(yield* rowsOfGlyphs(group, frame)));
  const shown = (yield* mapped(boxes, (box) => (box.height >= LOWEST_LINE && isShown(frame, box) ? [box] : []))).flat();
  return yield* mapped(shown.slice(0, MOST_REDRAWN), (box) => strengthened(frame, box));
}

/** No line runs from one pane into another of a different colour. */
function* byGround(frame: Frame, shapes: readonly Shape[]): Work<Shape[][]> {
  const groups: Shape[][] = [];
  for (const shape of shapes) {
    const ground = groundOf(frame, shape);
    const group = groups.find(([first]) => contrast(groundOf(frame, first!), ground) <= STRONGEST);
    if (group) group.push(shape);
    else groups.push([shape]);
    yield;
  }
  return groups;
}

function groundOf(frame: Frame, { runs }: Shape): number {
  return colourAt(frame, runs[1]!, runs[0]! - 1);
}

function isFaint(frame: Frame, shape: Shape): boolean {
  const { runs } = shape;
  const pixels = pixelsOf(frame);
  const ground = groundOf(frame, shape);
  for (let at = 0; at < runs.length; at += 3) {
    for (let x = runs[at + 1]!; x < runs[at + 2]!; x++) {
      if (contrast(pixels[runs[at]! * frame.width + x]!, ground) > STRONGEST) return false;
    }
  }
  return true;
}

function isShown(frame: Frame, box: Box): boolean {
  const { ground, ink } = coloursIn(frame, box);
  const lights = [ground, ink].map((colour) => luminanceOf(colour) + 0.05);
  return Math.max(...lights) / Math.min(...lights) >= LEAST_RATIO && contrast(ink, ground) <= STRONGEST;
}

function strengthened(frame: Frame, box: Box): Redrawing {
  const { ground, ink } = coloursIn(frame, box);
  // There is room at each end for a colon or an ellipsis, which is too small to be part of a row.
  const { crop, toScreen } = cutOut(frame, { ...box, x: box.x - box.height, width: box.width + 2 * box.height });
  const contrasts = crop.pixels.map((pixel) => contrast(pixel, ground));
  // Other text in the margin is erased, with its soft edge.
  const near = [-2, -1, 0, 1, 2, -crop.width, crop.width];
  const shadeAt = (at: number): number =>
    near.some((step) => (contrasts[at + step] ?? 0) > STRONGEST)
      ? 255
      : 255 - Math.min(255, Math.round((200 * contrasts[at]!) / contrast(ink, ground)));
  return {
    box,
    crop: { ...crop, pixels: contrasts.map((_, at) => 0x010101 * shadeAt(at)) },
    toScreen,
  };
}

/** The commonest colour around the box, and the ink's. Smoothing by subpixels gives no one pixel all of the ink's colour. */
function coloursIn(frame: Frame, box: Box): { ground: number; ink: number } {
  const rowAt = (y: number): number[] => Array.from({ length: box.width }, (_, at) => colourAt(frame, box.x + at, y));
  const ground = commonest([...rowAt(box.y - 1), ...rowAt(bottom(box) - 1)]);
  const colours = [...new Set(Array.from({ length: box.height }, (_, at) => rowAt(box.y + at)).flat())];
  const furthestIn = (channel: number): number => {
    const distance = (colour: number): number => Math.abs((colour & channel) - (ground & channel));
    return colours.reduce((a, b) => (distance(b) > distance(a) ? b : a)) & channel;
  };
  return { ground, ink: furthestIn(0xff0000) | furthestIn(0xff00) | furthestIn(0xff) };
}

function luminanceOf(colour: number): number {
  const lightAt = (shift: number): number => {
    const share = channel(colour, shift) / 255;
    return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
  };
  return 0.2126 * lightAt(16) + 0.7152 * lightAt(8) + 0.0722 * lightAt(0);
}
