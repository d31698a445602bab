import { bottom, right, type Box } from "../../../base/boxes.js";
import { FROM_ABOVE, isUpright } from "./edges.js";
import { isTextAt } from "./glyphs.js";
import type { ScoredEdges } from "./scores.js";

/** In line heights. A caret and the side of a selection are shorter. */
const LEAST_POST = 2.2;

/** Whether a border or an icon fills the gap between two boxes for their whole height. They are then not one line. */
export function hasWallBetween(edges: ScoredEdges, a: Box, b: Box): boolean {
  const start = Math.min(right(a), right(b));
  const end = Math.max(a.x, b.x);
  const top = Math.min(a.y, b.y);
  const base = Math.max(bottom(a), bottom(b));
  if (end - start < (base - top) / 4) return false;
  // A selection can end inside a word. Its edge is one pixel wide, where a drawn line has two.
  const least = end - start <= 0.7 * (base - top) ? 2 : 1;
  for (let y = top; y < base; y++) {
    let count = 0;
    for (let x = start; x < end; x++) if (edges.rows[y]!.sides[x] && !isTextAt(edges, x, y)) count++;
    if (count < least) return false;
  }
  return true;
}

/** Parts a line at each upright rule that runs through it, as between the cells of a tight table. */
export function partedAtPosts(box: Box, edges: ScoredEdges): Box[] {
  const isRule = (x: number, y: number): boolean => isUpright(edges.rows, x, y) && !isTextAt(edges, x, y);
  // A post has no sides where a grid's level line crosses it.
  const isCrossing = (x: number, y: number, way: number): boolean =>
    [-2, 2].every((by) => (edges.rows[y]?.sides[x + by] ?? 0) & FROM_ABOVE) &&
    [1, 2, 3].every((by) => isRule(x, y + way * by));
  const isPost = (x: number): boolean => {
    let top = box.y;
    let end = box.y;
    while (isRule(x, end)) end++;
    if (end < bottom(box)) return false;
    while (isRule(x, end) || isCrossing(x, end, 1)) end++;
    while (isRule(x, top - 1) || isCrossing(x, top - 1, -1)) top--;
    return end - top >= LEAST_POST * box.height;
  };
  const parts: Box[] = [];
  let start = box.x;
  for (let x = box.x; x <= right(box); x++) {
    if (x < right(box) && !isPost(x)) continue;
    if (x - start > 2) parts.push({ ...box, x: start, width: x - start - Number(x < right(box)) });
    start = x + 1;
  }
  return parts.length > 1 ? parts : [box];
}
