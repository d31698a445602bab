import { inRows, type Work } from "../../../base/slices.js";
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
  yield* inRows(rows.length, (y) => textRows.push(textRunsOf(rows[y]!.runs, scores, y * frame.width)));
  const shapes = yield* findShapes(textRows, 0, TALLEST);
  return shapes.map(({ x, y, width, height, area, runs }) => {
    return { x, y, width, height, area, runs, score: sumOver(runs, scores, frame.width) };
  });
}

/** The parts of a row's runs that are text's. `start` is the row's place in `scores`. */
function textRunsOf(runs: Uint32Array, scores: Int8Array, start: number): number[] {
  const kept: number[] = [];
  let end = -1;
  for (let at = 0; at < runs.length; at += 2) {
    for (let x = runs[at]!; x < runs[at + 1]!; x++) {
      if (scores[start + x]! <= 0) continue;
      if (end === x) kept[kept.length - 1] = x + 1;
      else kept.push(x, x + 1);
      end = x + 1;
    }
  }
  return kept;
}

function sumOver(runs: Shape["runs"], scores: Int8Array, stride: number): number {
  let sum = 0;
  for (let at = 0; at < runs.length; at += 3) {
    for (let x = runs[at + 1]!; x < runs[at + 2]!; x++) sum += scores[runs[at]! * stride + x]!;
  }
  return sum;
}
