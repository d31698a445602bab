import type { Shape } from "../layout/shapes.js";
import type { Print } from "./print.js";

interface Figure {
  text: string;
  /** Width over height. */
  shape: [least: number, most: number];
  /** How far a point is from its strokes. The mark's box runs from -1 to 1 both ways. */
  distance: (x: number, y: number) => number;
  /** Points that its strokes go through. */
  through: [x: number, y: number][];
}

// prettier-ignore
const FIGURES: readonly Figure[] = [
  { text: "+", shape: [0.8, 1.25], distance: (x, y) => Math.min(Math.abs(x), Math.abs(y)), through: [[0, 0], [-0.8, 0], [0.8, 0], [0, -0.8], [0, 0.8]] },
  { text: "×", shape: [0.8, 1.25], distance: (x, y) => Math.abs(Math.abs(x) - Math.abs(y)) / Math.SQRT2, through: [[0, 0], [-0.7, -0.7], [0.7, -0.7], [-0.7, 0.7], [0.7, 0.7]] },
  { text: "0", shape: [0.45, 0.75], distance: (x, y) => Math.abs(Math.hypot(x, y) - 0.95), through: [[-0.95, 0], [0.95, 0], [0, -0.95], [0, 0.95]] },
];
/** Half of a bold stroke. */
const REACH = 0.3;

/** What a lone mark is by its shape. The model has learnt to pass over icons, and takes these for some. */
export function figureOf({ marks }: Print): string | undefined {
  const [mark] = marks;
  if (!mark || marks.length > 1) return undefined;
  const points = pointsOf(mark);
  const ratio = mark.width / mark.height;
  const isInked = ([x, y]: [number, number]): boolean => points.some(([a, b]) => Math.hypot(a - x, b - y) <= REACH);
  return FIGURES.find(
    ({ shape: [least, most], distance, through }) =>
      ratio >= least && ratio <= most && points.every(([x, y]) => distance(x, y) <= REACH) && through.every(isInked),
  )?.text;
}

function pointsOf({ x, y, width, height, runs }: Shape): [number, number][] {
  const points: [number, number][] = [];
  for (let at = 0; at < runs.length; at += 3) {
    for (let column = runs[at + 1]!; column < runs[at + 2]!; column++) {
      points.push([(2 * (column - x) + 1) / width - 1, (2 * (runs[at]! - y) + 1) / height - 1]);
    }
  }
  return points;
}
