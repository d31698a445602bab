import { areaOf, bottom, right, sharedArea, union, type Box } from "../../../base/boxes.js";
import { mapped, type Work } from "../../../base/slices.js";
import { FROM_LEFT, isUpright } from "./edges.js";
import { widthOfStem } from "./end-stems.js";
import type { ScoredEdges } from "./scores.js";

/** In line heights: the widest gap before a line and after it, and how far a letter can reach under it. */
const GAPS = { before: 0.65, after: 0.2 };
const DESCENT = 0.35;
/** In the heights of a box that has no tail: a word of two or three letters, and the tail of a small letter. */
const SHORT = 3;
const LONGEST_TAIL = 0.4;

/**
 * Gives each line a shape that stands at its end as a letter would, whatever its score. An "O" can be scored as a
 * radio button and an "@" as an icon, and "Open" must not become "pen".
 */
export function* withEnds(lines: readonly Box[], edges: ScoredEdges): Work<Box[]> {
  const started = yield* mapped(lines, (box) => {
    const before = widthOfEnd(box, edges, box.x - 1, -1) || widthOfStem(box, edges, -1);
    const start = { ...box, x: box.x - before, width: before };
    return before > 0 && isFree(start, lines) ? union(start, box) : box;
  });
  return yield* mapped(started, (box) => {
    const after = widthOfEnd(box, edges, right(box) + 1, 1) || widthOfStem(box, edges, 1);
    const end = { ...box, x: right(box), width: after };
    return end.width > 0 && isFree(end, started) ? union(box, end) : box;
  });
}

/** Gives a short word a stem that its box has cut off at the foot. With no tail, "px" is read as "DX". */
export function withTails(box: Box, { rows }: ScoredEdges): Box {
  if (box.width > SHORT * box.height) return box;
  const longest = Math.ceil(LONGEST_TAIL * box.height);
  let tail = 0;
  for (let x = box.x; x <= right(box); x++) {
    let length = 0;
    while (length <= longest && isUpright(rows, x, bottom(box) + length)) length++;
    const isCut = length >= 2 && length <= longest && [1, 2, 3].every((up) => isUpright(rows, x, bottom(box) - up));
    // A field's side goes on above the box too.
    if (isCut && !isUpright(rows, x, box.y - 1)) tail = Math.max(tail, length);
  }
  return { ...box, height: box.height + tail };
}

function isFree(end: Box, lines: readonly Box[]): boolean {
  return lines.every((line) => sharedArea(end, line) <= areaOf(end) / 4);
}

function widthOfEnd(box: Box, { rows }: ScoredEdges, start: number, way: number): number {
  const isEdge = (x: number, y: number): boolean => Boolean(rows[y]?.sides[x]);
  const depthAt = (by: number): number => {
    let count = 0;
    for (let y = box.y; y <= bottom(box); y++) count += (rows[y]?.sides[start + way * by] ?? 0) & FROM_LEFT;
    return count;
  };
  // Only upright edges count, so that an underline neither joins nor parts anything.
  const gap = Math.max(1, Math.floor((way < 0 ? GAPS.before : GAPS.after) * box.height));
  let first = 0;
  while (first <= gap && depthAt(first) === 0) first++;
  if (first > gap) return 0;
  let end = first;
  while (end < first + 1.4 * box.height && (depthAt(end) > 0 || depthAt(end + 1) > 0)) end++;
  const columns = Array.from({ length: end - first }, (_, by) => start + way * (first + by));
  const descent = Math.ceil(DESCENT * box.height);
  const sticksOut = columns.some((x) => isEdge(x, box.y - 2) || isEdge(x, bottom(box) + descent));
  const isLetterWide = columns.length >= 0.4 * box.height && columns.length < 1.4 * box.height;
  return isLetterWide && !sticksOut ? end : 0;
}
