import { bottom, onOneRow, right, sharedWidth } from "../../base/boxes.js";
import type { Line } from "../types.js";

/** In line heights. A paragraph's lines are closer than this, and a form's rows are further apart. */
const WRAP_GAP = 1.1;
/** A line with no ascender or descender is about half as tall as one with both. */
const WRAP_HEIGHT_RATIO = 2;

/** The line next on the same row, such as a label's value. */
export function lineBeside(lines: readonly Line[], index: number): number | undefined {
  const line = lines[index]!;
  const next = lines[index + 1];
  if (!next || next.apart) return undefined;
  return onOneRow(line.box, next.box) && next.box.x > line.box.x ? index + 1 : undefined;
}

/** The line that this one could wrap onto: right under it in its window, in text of the same size, and aligned with it. */
export function lineUnder(lines: readonly Line[], index: number): number | undefined {
  const { box, window } = lines[index]!;
  let found = index + 1;
  while (found < lines.length && (onOneRow(box, lines[found]!.box) || sharedWidth(box, lines[found]!.box) <= 0))
    found++;
  const below = lines[found]?.box;
  if (!below || lines[found]!.window !== window || lines[found]!.isTurned) return undefined;
  const height = Math.max(box.height, below.height);
  const alike = height <= WRAP_HEIGHT_RATIO * Math.min(box.height, below.height);
  const leftShift = below.x - box.x;
  const rightShift = right(below) - right(box);
  const aligned = Math.min(Math.abs(leftShift), Math.abs(rightShift), Math.abs(leftShift + rightShift)) <= 3 * height;
  return alike && aligned && below.y - bottom(box) <= WRAP_GAP * height ? found : undefined;
}

/** Where a phrase may go on from the end of a line. Given the benefit of the doubt, it may also take an unsure wrap. */
export function linesAfter(lines: readonly Line[], index: number, inDoubt = false): number[] {
  const { ends } = lines[index]!;
  const wraps = ends === undefined || (inDoubt && ends === "maybe");
  return [lineBeside(lines, index), wraps ? lineUnder(lines, index) : undefined].filter((next) => next !== undefined);
}
