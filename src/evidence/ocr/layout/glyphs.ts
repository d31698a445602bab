import type { Work } from "../../../base/slices.js";
import type { ScoredEdges } from "./scores.js";
import { findShapes, type Shape } from "./shapes.js";

/** Edge pixels of text that touch: a glyph, a part of one, or a few. */
export interface Glyph extends Shape {
  /** The sum of its pixels' scores. */
  score: number;
}

/** The tallest glyph that is read, in pixels. */
const TALLEST = 160;

export function isTextAt({ frame, scores }: ScoredEdges, x: number, y: number): boolean {
  return scores[y * frame.width + x]! > 0;
}

export function* findGlyphs(edges: ScoredEdges): Work<Glyph[]> {
  const { frame, rows, scores } = edges;
  const textRows: number[][] = [];
  for (const [y, { runs }] of rows.entries()) {
    const kept: number[] = [];
    for (let at = 0; at < runs.length; at += 2) {
      for (let x = runs[at]!; x < runs[at + 1]!; x++) {
        if (!isTextAt(edges, x, y)) continue;
        if (kept.at(-1) === x) kept[kept.length - 1] = x + 1;
        else kept.push(x, x + 1);
      }
    }
    textRows.push(kept);
    if (y % 32 === 0) yield;
  }
  const scoreOf = ({ runs }: Shape): number => {
    let sum = 0;
    for (let at = 0; at < runs.length; at += 3) {
      for (let x = runs[at + 1]!; x < runs[at + 2]!; x++) sum += scores[runs[at]! * frame.width + x]!;
    }
    return sum;
  };
  const shapes = yield* findShapes(textRows);
  return shapes.filter(({ height }) => height <= TALLEST).map((shape) => ({ ...shape, score: scoreOf(shape) }));
}
