import { bottom, grown, right, type Box } from "../../../base/boxes.js";
import { mapped, type Work } from "../../../base/slices.js";
import { colourAt, contrast, pixelsOf } from "../../pixels.js";
import type { Frame } from "../../types.js";
import type { Edges } from "../layout/edges.js";
import { findShapes, type Shape } from "../layout/shapes.js";
import { cropOf } from "../recognition/crop.js";
import { commonest } from "../recognition/ground.js";
import { rowsOfGlyphs } from "../second-look/glyph-rows.js";
import { MOST_REDRAWN, type Redrawing } from "./redrawing.js";

/** Of 255: the soft edge of the faintest letter, and the contrast from which the line finder sees all of a letter. */
export const FAINT_EDGE = 5;
const STRONGEST = 48;
/** As WCAG measures contrast. Under this, text counts as not shown, so that grey on grey is still a bug. */
const LEAST_RATIO = 1.25;
/** In pixels. */
const LOWEST_LINE = 6;
const MARGIN = 4;

/** The rows of faint shapes, as black on white. `edges` are those of `FAINT_EDGE`. */
export function* faintLines({ frame, rows }: Edges): Work<Redrawing[]> {
  const shapes = yield* findShapes(rows.map(({ runs }) => runs));
  const faint = (yield* mapped(shapes, (shape) => (isFaint(frame, shape) ? [shape] : []))).flat();
  const boxes = (yield* rowsOfGlyphs(faint, frame)).filter(({ height }) => height >= LOWEST_LINE);
  const shown = (yield* mapped(boxes, (box) => (isShown(frame, box) ? [box] : []))).flat();
  return yield* mapped(shown.slice(0, MOST_REDRAWN), (box) => strengthened(frame, box));
}

function isFaint(frame: Frame, { runs }: Shape): boolean {
  const pixels = pixelsOf(frame);
  const ground = colourAt(frame, runs[1]!, runs[0]! - 1);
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
  const area = grown({ ...box, x: box.x - box.height, width: box.width + 2 * box.height }, MARGIN);
  const crop = cropOf({ ...frame, pixels: pixelsOf(frame) }, area, 1);
  const shadeOf = (pixel: number): number =>
    255 - Math.min(255, (200 * contrast(pixel, ground)) / contrast(ink, ground));
  return {
    box,
    crop: { ...crop, pixels: crop.pixels.map((pixel) => 0x010101 * Math.round(shadeOf(pixel))) },
    toScreen: (each) => ({ ...each, x: area.x - 1 + each.x, y: area.y - 1 + each.y }),
  };
}

/** The commonest colour around the box, and the one in it that is furthest from that. */
function coloursIn(frame: Frame, box: Box): { ground: number; ink: number } {
  const rowAt = (y: number): number[] => Array.from({ length: box.width }, (_, at) => colourAt(frame, box.x + at, y));
  const ground = commonest([...rowAt(box.y - 1), ...rowAt(bottom(box) - 1)]);
  const pixels = pixelsOf(frame);
  let ink = ground;
  for (let y = box.y; y < bottom(box); y++) {
    for (let at = y * frame.width + box.x; at < y * frame.width + right(box); at++) {
      if (contrast(pixels[at]!, ground) > contrast(ink, ground)) ink = pixels[at]!;
    }
  }
  return { ground, ink };
}

function luminanceOf(colour: number): number {
  const lightAt = (shift: number): number => {
    const share = ((colour >> shift) & 255) / 255;
    return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
  };
  return 0.2126 * lightAt(16) + 0.7152 * lightAt(8) + 0.0722 * lightAt(0);
}
