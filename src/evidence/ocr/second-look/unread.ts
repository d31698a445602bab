import { bottom, right, type Box } from "../../../base/boxes.js";
import { inRows, type Work } from "../../../base/slices.js";
import { clip } from "../../pixels.js";
import { FROM_LEFT, isUpright, type Edges } from "../layout/edges.js";
import { findShapes } from "../layout/shapes.js";

/** Strokes are gathered in cells, so that the letters and words of a line come together as one area. */
const CELL = { width: 8, height: 4 };
const BRIDGED_CELLS = 3;
/** An upright edge that goes on this far, both up and down, is a border. */
const POST_REACH = 14;
/** A small "1" has about this many pixels of upright edge. */
const LEAST_STROKES = 12;
/** Wide enough for a letter whose strokes were taken for a pattern's. */
const MARGIN = { x: 14, y: 6 };

/** The areas that have upright strokes outside the boxes that were read. Rules and gradients have none. */
export function* unreadAreas({ frame, rows }: Edges, read: readonly Box[]): Work<Box[]> {
  const columns = Math.ceil(frame.width / CELL.width);
  const counts = new Uint8Array(columns * Math.ceil(frame.height / CELL.height));
  const readByRow: Box[][] = rows.map(() => []);
  for (const box of read) for (let y = box.y; y < Math.min(rows.length, bottom(box) + 1); y++) readByRow[y]!.push(box);
  const isPost = (x: number, y: number): boolean => {
    let length = 1;
    for (const way of [-1, 1])
      for (let by = 1; length <= 2 * POST_REACH && isUpright(rows, x, y + way * by); by++) length++;
    return length > 2 * POST_REACH;
  };

  yield* inRows(rows.length, (y) => {
    const { runs, sides } = rows[y]!;
    const first = Math.floor(y / CELL.height) * columns;
    for (let at = 0; at < runs.length; at += 2) {
      const start = runs[at]!;
      const end = runs[at + 1]!;
      if (readByRow[y]!.some((box) => start >= box.x && end <= right(box) + 1)) continue;
      for (let x = start; x < end; x++) {
        if (sides[x]! & FROM_LEFT && !isPost(x, y)) counts[first + Math.floor(x / CELL.width)]!++;
      }
    }
  });

  const cellRows = Array.from({ length: counts.length / columns }, (_, row) =>
    runsOf(counts.subarray(row * columns, (row + 1) * columns)),
  );
  return (yield* findShapes(cellRows)).flatMap(({ x, y, width, height, runs }) => {
    let strokes = 0;
    for (let at = 0; at < runs.length; at += 3) {
      for (let cell = runs[at + 1]!; cell < runs[at + 2]!; cell++) strokes += counts[runs[at]! * columns + cell]!;
    }
    const area = {
      x: x * CELL.width - MARGIN.x,
      y: y * CELL.height - MARGIN.y,
      width: width * CELL.width + 2 * MARGIN.x,
      height: height * CELL.height + 2 * MARGIN.y,
    };
    return strokes >= LEAST_STROKES ? [clip(area, frame)] : [];
  });
}

function runsOf(counts: Uint8Array): number[] {
  const runs: number[] = [];
  for (let at = 0; at < counts.length; at++) {
    if (counts[at] === 0) continue;
    if (runs.length > 0 && at - runs.at(-1)! <= BRIDGED_CELLS) runs[runs.length - 1] = at + 1;
    else runs.push(at, at + 1);
  }
  return runs;
}
