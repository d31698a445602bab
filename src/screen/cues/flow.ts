import { bottom, onOneRow, right, sharedWidth } from "../boxes.js";
import type { Line } from "../types.js";

/** In line heights. A paragraph's lines are closer than this, and a form's rows are further apart. */
const WRAP_GAP = 1.1;
/** A line with no ascender or descender is about half as tall as one with both. */
const WRAP_HEIGHT_RATIO = 2;

/** The line next on the same row, such as a label's value. */
export function lineBeside(lines: readonly Line[], index: number): number | undefined {
  const [line, next] = [lines[index]!, lines[index + 1]];
  if (!next || next.apart) return undefined;
  return onOneRow(line.box, next.box) && next.box.x > line.box.x ? index + 1 : undefined;
}

/** The line that this one would wrap onto: right under it, in text of the same size, and aligned with it. */
export function lineBelow(lines: readonly Line[], index: number): number | undefined {
  const { box } = lines[index]!;
  const found = lines.findIndex(
    (other, at) => at > index && !onOneRow(box, other.box) && sharedWidth(box, other.box) > 0,
  );
  const below = lines[found]?.box;
  if (!below) return undefined;
  const height = Math.max(box.height, below.height);
  const alike = height <= WRAP_HEIGHT_RATIO * Math.min(box.height, below.height);
  const [leftShift, rightShift] = [below.x - box.x, right(below) - right(box)];
  const aligned = Math.min(Math.abs(leftShift), Math.abs(rightShift), Math.abs(leftShift + rightShift)) <= 3 * height;
  return alike && aligned && below.y - bottom(box) <= WRAP_GAP * height ? found : undefined;
}
