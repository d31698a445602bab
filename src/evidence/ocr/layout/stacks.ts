import { onOneRow, right, sharedWidth, union, type Box } from "../../../base/boxes.js";
import type { Work } from "../../../base/slices.js";
import { uprightsIn, type EdgeRow } from "./edges.js";

/** Two lines of the smallest text that is read. */
const MIN_HEIGHT = 17;
/** Of the strokes in a line's busiest row. Between fused lines in the tuning corpus, the emptiest row had none. */
const VALLEY = 0.06;
/** A row with fewer edges than this is not a few words. */
const MIN_EDGES = 16;

/** Parts the lines of a tight paragraph, which are found as one where a descender meets the letter under it. */
export function* unstackAll(boxes: readonly Box[], rows: readonly EdgeRow[]): Work<Box[]> {
  let lines: Box[] = [];
  const parted: Box[] = [];
  for (const box of boxes) {
    const parts = unstack(box, rows);
    (parts.length > 1 ? parted : lines).push(...parts);
    yield;
  }
  // The rest of such a line may have been found by itself. Letters that both boxes hold would be read twice.
  for (const part of parted) {
    const isRest = (line: Box): boolean => sharedWidth(part, line) > 0 && onOneRow(part, line);
    lines = [...lines.filter((line) => !isRest(line)), lines.filter(isRest).reduce(union, part)];
    yield;
  }
  return lines;
}

function unstack(box: Box, rows: readonly EdgeRow[]): Box[] {
  if (box.height < MIN_HEIGHT || box.width < 2 * box.height) return [box];
  const strokes = rows.slice(box.y, box.y + box.height).map((row) => uprightsIn(row, box.x, right(box)));
  const least = Math.floor(MIN_HEIGHT / 2);
  let cut = 0;
  let depth = VALLEY;
  for (let y = least; y <= box.height - least; y++) {
    const busiest = Math.min(Math.max(...strokes.slice(0, y - 2)), Math.max(...strokes.slice(y + 3)));
    if (busiest >= MIN_EDGES && strokes[y]! / busiest < depth) {
      cut = y;
      depth = strokes[y]! / busiest;
    }
  }
  if (cut < 0.25 * box.height || cut > 0.75 * box.height) return [box];
  const halves = [
    { ...box, height: cut },
    { ...box, y: box.y + cut + 1, height: box.height - cut - 1 },
  ];
  return halves.flatMap((half) => unstack(narrowed(half, rows), rows));
}

function narrowed(box: Box, rows: readonly EdgeRow[]): Box {
  const own = rows.slice(box.y + 1, box.y + box.height - 1);
  const isBare = (x: number): boolean => own.every(({ sides }) => !sides[x]);
  let start = box.x;
  let end = right(box);
  while (start < end - 1 && isBare(start)) start++;
  while (end > start + 1 && isBare(end)) end--;
  return { ...box, x: start, width: end - start };
}
