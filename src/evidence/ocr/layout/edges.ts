import { inRows, type Work } from "../../../base/slices.js";
import { contrast, pixelsOf, sameRow } from "../../pixels.js";
import type { Frame } from "../../types.js";
import { findShapes, type Shape } from "./shapes.js";

/** Low enough for GTK's disabled text, and high enough to pass over its gradients. */
export const EDGE_CONTRAST = 22;

export const FROM_LEFT = 1;
export const FROM_ABOVE = 2;

/** The pixels of one row that differ from a neighbour. */
export interface EdgeRow {
  /** For each pixel, FROM_LEFT and FROM_ABOVE. */
  sides: Uint8Array;
  /** The start and end of each stretch of such pixels, in turn. */
  runs: Uint32Array;
}

export interface Edges {
  frame: Frame;
  rows: EdgeRow[];
}

/**
 * Finds the frame's edges. Rows that are as they were in an earlier frame are taken from it, and no others are the same
 * objects as its. A row that repeats the two above it is not scanned.
 */
export function* findEdges(frame: Frame, earlier?: Edges, least = EDGE_CONTRAST): Work<Edges> {
  const comparable = earlier?.frame.width === frame.width && earlier.frame.height === frame.height;
  const pixels = pixelsOf(frame);
  const scratch = new Uint32Array(frame.width + 2);
  const rows: EdgeRow[] = [];
  let aboveKept = true;
  yield* inRows(frame.height, (y) => {
    const kept = comparable && sameRow(frame, earlier.frame, y);
    if (kept && aboveKept) rows.push(earlier.rows[y]!);
    else if (y > 1 && sameRow(frame, frame, y, y - 1) && sameRow(frame, frame, y, y - 2))
      rows.push({ ...rows[y - 1]! });
    else rows.push(scanRow(pixels, frame.width, y, least, scratch));
    aboveKept = kept;
  });
  return { frame, rows };
}

export function isUpright(rows: readonly EdgeRow[], x: number, y: number): boolean {
  return Boolean((rows[y]?.sides[x] ?? 0) & FROM_LEFT);
}

/** How many upright edges a row has, from `start` up to `end`. What is outside the frame has none. */
export function uprightsIn(row: EdgeRow | undefined, start: number, end: number): number {
  if (!row) return 0;
  const last = Math.min(end, row.sides.length);
  let count = 0;
  for (let x = Math.max(0, start); x < last; x++) count += row.sides[x]! & FROM_LEFT;
  return count;
}

const shapesOfRows = new WeakMap<Edges["rows"], Shape[]>();

/** The shapes of all edges, text's or not. */
export function* allShapes({ rows }: Edges): Work<readonly Shape[]> {
  const shapes = shapesOfRows.get(rows) ?? (yield* findShapes(rows.map(({ runs }) => runs)));
  shapesOfRows.set(rows, shapes);
  return shapes;
}

function scanRow(pixels: Uint32Array, width: number, y: number, least: number, runs: Uint32Array): EdgeRow {
  const sides = new Uint8Array(width);
  const start = y * width;
  const startAbove = Math.max(0, y - 1) * width;
  let count = 0;
  let left = pixels[start]! | 0;
  for (let x = 0; x < width; x++) {
    const pixel = pixels[start + x]! | 0;
    const above = pixels[startAbove + x]! | 0;
    if (pixel === left && pixel === above && (count & 1) === 0) continue;
    let side = 0;
    if (pixel !== left && contrast(pixel, left) > least) side = FROM_LEFT;
    if (pixel !== above && contrast(pixel, above) > least) side |= FROM_ABOVE;
    sides[x] = side;
    if ((side === 0 ? 0 : 1) !== (count & 1)) runs[count++] = x;
    left = pixel;
  }
  if (count & 1) runs[count++] = width;
  return { sides, runs: runs.slice(0, count) };
}
