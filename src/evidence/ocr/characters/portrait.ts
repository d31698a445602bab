import type { Box, Size } from "../../../base/boxes.js";
import { INKED, coverOf, inkAt, spansOf, type Ink } from "../recognition/ink.js";

export const SIDE = 32;
const MARGIN = 2;
/** So that a dot stays smaller than a letter. */
const MOST_ENLARGED = 4;

/** A shape's ink, scaled to the middle of a square, and the size that it had. */
export interface Portrait extends Size {
  values: Uint8ClampedArray;
}

/** Undefined when there is no ink. */
export function portraitOf(ink: Ink): Portrait | undefined {
  const box = inkedBox(ink);
  if (!box) return undefined;
  const { width, height } = box;
  const step = Math.max(1 / MOST_ENLARGED, Math.max(width, height) / (SIDE - 2 * MARGIN));
  const values = new Uint8ClampedArray(SIDE * SIDE);
  for (let row = 0; row < SIDE; row++) {
    const y = box.y + (height - 1) / 2 + (row - (SIDE - 1) / 2) * step;
    for (let column = 0; column < SIDE; column++) {
      values[row * SIDE + column] = inkBetween(ink, box.x + (width - 1) / 2 + (column - (SIDE - 1) / 2) * step, y);
    }
  }
  return { width, height, values };
}

function inkedBox(ink: Ink): Box | undefined {
  const { width, height } = ink;
  const [columns] = spansOf(width, (x) => coverOf(ink, { x, y: 0, width: 1, height }, INKED) > 0, width);
  const [rows] = spansOf(height, (y) => coverOf(ink, { x: 0, y, width, height: 1 }, INKED) > 0, height);
  if (!columns || !rows) return undefined;
  return { x: columns.start, y: rows.start, width: columns.end - columns.start, height: rows.end - rows.start };
}

/** The ink at a point, from the four pixels around it. */
function inkBetween(ink: Ink, x: number, y: number): number {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const upper = inkAt(ink, left, top) * (left + 1 - x) + inkAt(ink, left + 1, top) * (x - left);
  const lower = inkAt(ink, left, top + 1) * (left + 1 - x) + inkAt(ink, left + 1, top + 1) * (x - left);
  return upper * (top + 1 - y) + lower * (y - top);
}
