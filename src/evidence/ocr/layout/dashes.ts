import { bottom, onOneRow, right, union, type Box } from "../../../base/boxes.js";
import type { Work } from "../../../base/slices.js";
import { spansOf } from "../recognition/ink.js";
import type { Edges } from "./edges.js";
import { eachNearPair } from "./near.js";
import { Sets } from "./shapes.js";

/** In line heights: the shortest long dash and the longest, the widest space beside one, and how far down it lies. */
const LENGTH = { least: 0.6, most: 1.6 };
const WIDEST_SPACE = 0.55;
const DEPTH = { least: 0.3, most: 0.8 };

/** Joins two words that have a long dash between them, whatever its score. It is drawn just as a rule is. */
export function* joinedAtDashes(lines: readonly Box[], edges: Edges): Work<Box[]> {
  const sets = new Sets(lines.length);
  const reaches = lines.map((line) => ({ ...line, width: line.width + line.height }));
  yield* eachNearPair(reaches, (a, b) => {
    const [before, after] = [lines[a]!, lines[b]!].sort((one, other) => one.x - other.x) as [Box, Box];
    if (areWordsOfOneLine(before, after) && hasDashBetween(edges, before, after)) sets.join(a, b);
  });
  const joined = new Map<number, Box>();
  for (const [at, line] of lines.entries()) joined.set(sets.root(at), union(joined.get(sets.root(at)) ?? line, line));
  return [...joined.values()];
}

/** A button's "-" can stand between two icons or digits, which are no wider than tall. */
function areWordsOfOneLine(a: Box, b: Box): boolean {
  const isLevel = onOneRow(a, b) && union(a, b).height <= 1.8 * Math.min(a.height, b.height);
  return isLevel && [a, b].every(({ width, height }) => width > 1.2 * height);
}

function hasDashBetween({ rows }: Edges, before: Box, after: Box): boolean {
  const line = union(before, after);
  // An edge is one pixel larger than its glyph.
  const start = right(before) + 1;
  const gap = after.x - start;
  if (gap < LENGTH.least * line.height) return false;
  const edgesIn = (y: number): Uint8Array => rows[y]?.sides.subarray(start, after.x) ?? new Uint8Array();
  const [band, another] = spansOf(bottom(line) + 2, (y) => y >= line.y - 1 && edgesIn(y).some(Boolean));
  if (!band || another) return false;
  const isThin = band.end - band.start <= Math.max(3, line.height / 4);
  const depth = ((band.start + band.end - 1) / 2 - line.y) / line.height;
  const inBand = Array.from({ length: band.end - band.start }, (_, by) => edgesIn(band.start + by));
  const [bar, second] = spansOf(gap, (x) => inBand.some((row) => row[x]));
  const length = (bar!.end - bar!.start) / line.height;
  const space = Math.max(bar!.start, gap - bar!.end) / line.height;
  const isPlaced = depth >= DEPTH.least && depth <= DEPTH.most && space <= WIDEST_SPACE;
  return isThin && isPlaced && !second && length >= LENGTH.least && length <= LENGTH.most;
}
