import { right } from "../../../base/boxes.js";
import { inRows, type Work } from "../../../base/slices.js";
import { colourAt, contrast } from "../../pixels.js";
import type { Frame, Word } from "../../types.js";
import type { Ink } from "../recognition/ink.js";

/** No letter of ordinary text has a level stroke this long, nor an upright one. */
const LEVEL_LINE = 18;
const UPRIGHT_LINE = 30;
const THICKEST = 3;
/** A line that falls across two rows of pixels has half its strength in each. */
const FAINTEST_STRIKE = 45;

/**
 * Erases thin straight lines: a strike through a word, a border or a focus ring that touches it. A stroke that crosses
 * a level line is kept. `erased` is 1 where a level line was.
 */
export function* eraseLines(from: Ink, level: number): Work<{ ink: Ink; erased: Uint8Array }> {
  const { width, height } = from;
  const values = from.values.slice();
  const erased = new Uint8Array(values.length);
  yield* inRows(height, (y) => {
    markRuns(from.values, level, { first: y * width, step: 1, count: width }, LEVEL_LINE, (at) => (erased[at] = 1));
  });
  const depthAt = (x: number, y: number): number =>
    x >= 0 && x < width && y >= 0 && y < height ? from.values[y * width + x]! : 0;
  yield* inRows(width, (x) => {
    for (let top = 0, end = 0; top < height; top = Math.max(top + 1, end)) {
      for (end = top; end < height && erased[end * width + x];) end++;
      if (end === top) continue;
      const above = depthAt(x, top - 1);
      const below = depthAt(x, end);
      const slanting = (way: number): number => Math.min(depthAt(x + way, top - 1), depthAt(x - way, end));
      const through = Math.max(
        Math.min(above, below),
        Math.min(Math.max(above, below), Math.max(slanting(1), slanting(-1))),
      );
      for (let y = top; y < end; y++) {
        if (end - top <= THICKEST) values[y * width + x] = through;
        else erased[y * width + x] = 0;
      }
    }
    markRuns(from.values, level, { first: x, step: width, count: height }, UPRIGHT_LINE, (at) => (values[at] = 0));
  });
  return { ink: { width, height, values }, erased };
}

/** Whether a line runs through the word from end to end. Between letters alone, the ground shows. */
export function isStruckOut(frame: Frame, { box }: Word): boolean {
  if (box.width < LEVEL_LINE) return false;
  const ground = colourAt(frame, box.x + (box.width >> 1), box.y);
  for (let y = box.y + Math.floor(0.3 * box.height); y < box.y + 0.7 * box.height; y++) {
    let x = box.x + 2;
    while (x < right(box) - 2 && contrast(colourAt(frame, x, y), ground) > FAINTEST_STRIKE) x++;
    if (x === right(box) - 2) return true;
  }
  return false;
}

/** A row or a column of pixels. */
interface Track {
  first: number;
  step: number;
  count: number;
}

/** Calls `mark` for each pixel of each run of ink that is at least `least` long. */
function markRuns(
  values: Uint8ClampedArray,
  level: number,
  track: Track,
  least: number,
  mark: (at: number) => void,
): void {
  const { first, step, count } = track;
  for (let start = 0, end = 0; start < count; start = end + 1) {
    for (end = start; end < count && values[first + end * step]! >= level;) end++;
    if (end - start >= least) for (let at = start; at < end; at++) mark(first + at * step);
  }
}
