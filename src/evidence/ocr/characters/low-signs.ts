import { onOneRow } from "../../../base/boxes.js";
import type { Shape } from "../layout/shapes.js";
import { marksOf, type Print } from "../recognition/print.js";

/** In pixels: a hyphen or a full stop at 40 px. */
const THICKEST = 6;
const HALF_INKED = 128;

/** The dashes, or the two or three dots, that the ink is. They are too low for Tesseract, which scales by height. */
export function lowSignsOf({ marks, ink, box }: Print): string | undefined {
  // Small ones touch faintly.
  const parted = box.height <= THICKEST ? marksOf(ink, HALF_INKED) : [];
  const row = parted.length >= 3 && parted.every(isDash) ? parted : marks;
  if (!row.every((mark) => isSolid(mark) && onOneRow(mark, row[0]!))) return undefined;
  if (row.every(isDash)) return "-".repeat(row.length);
  return [2, 3].includes(row.length) && row.every(isDot) ? ".".repeat(row.length) : undefined;
}

function isSolid({ width, height, area }: Shape): boolean {
  return area >= 0.7 * width * height;
}

function isDash({ width, height }: Shape): boolean {
  // A bold hyphen is stubby.
  return width >= 3 && width >= (height <= THICKEST ? 1.6 : 2) * height;
}

function isDot({ width, height }: Shape): boolean {
  return Math.abs(width - height) <= 1 && width <= THICKEST;
}
