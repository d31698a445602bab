import type { Box } from "../../../base/boxes.js";
import { atOnce } from "../../../base/slices.js";
import { spansOf } from "../recognition/ink.js";
import type { Spot } from "./layout.js";
import { SCORE_UNIT } from "./network.js";
import type { ScoredEdges } from "./scores.js";
import { findShapes } from "./shapes.js";

/** As the logarithm of the odds. */
const SURELY_NOT_TEXT = -2;

/** The pixels of a focus ring, a border or an underline, as their places in the spot's crop. */
export function straysOf({ box, crop, step }: Spot, { frame, rows, scores }: ScoredEdges): number[] {
  if (step > 1) return [];
  const isStray = (x: number, y: number): boolean =>
    Boolean(rows[y]?.sides[x]) && scores[y * frame.width + x]! <= SURELY_NOT_TEXT * SCORE_UNIT;
  const runsAt = (y: number): number[] =>
    spansOf(crop.width, (x) => isStray(box.x - 1 + x, box.y - 1 + y)).flatMap(({ start, end }) => [start, end]);
  const shapes = atOnce(findShapes(Array.from({ length: crop.height }, (_, y) => runsAt(y))));
  const strays: number[] = [];
  for (const { runs } of shapes.filter((shape) => !mayBeLetter(shape, box))) {
    for (let at = 0; at < runs.length; at += 3) {
      for (let x = runs[at + 1]!; x < runs[at + 2]!; x++) strays.push(runs[at]! * crop.width + x);
    }
  }
  return strays;
}

/** The network can take an "O" or an "@" for an icon. */
function mayBeLetter({ width, height }: Box, line: Box): boolean {
  return height >= 0.4 * line.height && width >= 0.4 * line.height && width <= 1.5 * line.height;
}
