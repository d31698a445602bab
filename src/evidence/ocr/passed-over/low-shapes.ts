import { bottom } from "../../../base/boxes.js";
import type { Work } from "../../../base/slices.js";
import type { EdgeRow } from "../layout/edges.js";
import { findShapes, type Shape } from "../layout/shapes.js";
import { HEIGHTS } from "../second-look/glyph-rows.js";

/** The shapes in some rows of edges that are no taller than a glyph can be. */
export interface LowShapes {
  rows: readonly EdgeRow[];
  shapes: Shape[];
}

/** Those that are clear of all rows which have changed are taken from `earlier`. A grainy page has a million edges. */
export function* findLowShapes(rows: readonly EdgeRow[], earlier?: LowShapes): Work<LowShapes> {
  const known = earlier?.rows.length === rows.length ? earlier : undefined;
  const isNew = (row: EdgeRow, y: number): boolean => row !== known?.rows[y];
  const first = rows.findIndex(isNew);
  if (first < 0) return { rows, shapes: known?.shapes ?? [] };
  const last = rows.findLastIndex(isNew);
  const touchesChange = (shape: Shape): boolean => bottom(shape) >= first && shape.y <= last + 1;
  // A shape that touches the change and is cut by this margin is too tall in any case.
  const margin = HEIGHTS.most + 2;
  const top = Math.max(0, first - margin);
  const around = rows.slice(top, last + 1 + margin).map(({ runs }) => runs);
  const found = (yield* findShapes(around, top, HEIGHTS.most)).filter(touchesChange);
  const kept = known?.shapes.filter((shape) => !touchesChange(shape)) ?? [];
  return { rows, shapes: [...kept, ...found].sort((a, b) => a.y - b.y || a.runs[1]! - b.runs[1]!) };
}
