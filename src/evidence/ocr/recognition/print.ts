import { bottom, union, type Box } from "../../../base/boxes.js";
import { atOnce } from "../../../base/slices.js";
import { findShapes, type Shape } from "../layout/shapes.js";
import { coverOf, INKED, runsOf, spansOf, type Ink, type Span } from "./ink.js";

/** A line's ink, measured. */
export interface Print {
  ink: Ink;
  /** Ink that touches: a letter, a few letters, a dot or an accent. From left to right. */
  marks: Shape[];
  box: Box;
  /** The first row under the letters' feet. */
  baseline: number;
  /** From the baseline to the top of the tallest letter. */
  ascent: number;
}

/** The shapes that pixels with at least this much ink make, from left to right. */
export function marksOf(ink: Ink, least: number): Shape[] {
  return atOnce(findShapes(runsOf(ink, least))).sort((a, b) => a.x - b.x);
}

/** Undefined when there is no ink. */
export function printOf(ink: Ink): Print | undefined {
  const marks = marksOf(ink, INKED);
  if (marks.length === 0) return undefined;
  const box = marks.reduce<Box>(union, marks[0]!);
  const baseline = Math.min(
    highFeet(marks, box),
    marks.some(({ width }) => width > 1.6 * box.height) ? steepestFall(ink, box) : Infinity,
  );
  return { ink, marks, box, baseline, ascent: Math.max(baseline - box.y, 0.68 * box.height, 4) };
}

/** The stretches of ink above the baseline, with gaps of up to `gap` ascents closed. */
export function wordSpansOf({ ink, baseline, ascent }: Print, gap: number): Span[] {
  return spansOf(ink.width, (x) => coverOf(ink, { x, y: 0, width: 1, height: baseline }) > 0, gap * ascent);
}

/** The row under which the ink falls away most. It needs several letters: for a lone "4" it finds the bar. */
function steepestFall({ width, values }: Ink, box: Box): number {
  const sum = (y: number): number => {
    let total = 0;
    for (let at = y * width; at < Math.min(values.length, (y + 1) * width); at++) total += values[at]!;
    return total;
  };
  let baseline = bottom(box);
  let most = -Infinity;
  for (let y = box.y + Math.ceil(0.6 * box.height); y <= bottom(box); y++) {
    const fall = sum(y - 1) - 1.5 * sum(y);
    if (fall > most) {
      baseline = y;
      most = fall;
    }
  }
  return baseline;
}

/** Where the letters with no descender end. Letters that touch a descender can pull it too low. */
function highFeet(marks: readonly Shape[], box: Box): number {
  const feet = marks
    .filter((mark) => mark.height >= 0.45 * box.height && bottom(mark) >= box.y + 0.65 * box.height)
    .map(bottom)
    .sort((a, b) => a - b);
  return feet[Math.floor(feet.length / 3)] ?? bottom(box);
}
