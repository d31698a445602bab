import { bottom, right, type Box } from "../../../base/boxes.js";
import { isUpright, uprightsIn, type Edges } from "./edges.js";

/** In line heights: the widest gap beside an "l" in a word, and the widest "l". */
const GAP = 0.3;
const THICKEST = 0.25;
/** In line heights. Anything shorter is a single character, whose foot says little of where the baseline is. */
const SHORTEST_WORD = 1.3;

/**
 * How far a line must grow, to the left or the right, to take in an "l" or an "I" that was scored as a caret. "Model"
 * must not become "Mode". Such a letter stands on the baseline, and a caret or a border goes under it.
 */
export function widthOfStem(box: Box, { rows }: Edges, way: 1 | -1): number {
  if (box.width < SHORTEST_WORD * box.height) return 0;
  const columnAt = (by: number): number => (way > 0 ? right(box) : box.x) + way * by;
  const reach = Math.ceil((GAP + THICKEST) * box.height);
  const waist = box.y + (box.height >> 1);
  const sides = Array.from({ length: reach + 2 }, (_, by) => by + 1).filter((by) =>
    isUpright(rows, columnAt(by), waist),
  );
  if (sides.length === 0 || sides[0]! > GAP * box.height + 1) return 0;

  const baseline = baselineOf(box, rows);
  const strokes = sides.map((by) => {
    let top = waist;
    let end = waist;
    while (isUpright(rows, columnAt(by), top - 1)) top--;
    while (end <= baseline && isUpright(rows, columnAt(by), end)) end++;
    return { by, top, end };
  });
  const caret = strokes.find(({ end }) => end > baseline);
  const own = strokes.filter(({ by }) => by < (caret?.by ?? Infinity));
  const isStem = own.every(({ by, top, end }) => by <= reach && Math.abs(top - box.y) <= 1 && end === baseline);
  return isStem ? (own.at(-1)?.by ?? 0) : 0;
}

/** The first row under most of the line's upright edges. */
function baselineOf(box: Box, rows: Edges["rows"]): number {
  const first = box.y + Math.ceil(0.6 * box.height);
  const counts = Array.from({ length: bottom(box) + 2 - first }, (_, at) =>
    uprightsIn(rows[first - 1 + at], box.x, right(box) + 1),
  );
  const fallAt = (y: number): number => counts[y - first]! - 2 * counts[y - first + 1]!;
  let baseline = bottom(box);
  for (let y = first; y < bottom(box); y++) if (fallAt(y) > fallAt(baseline)) baseline = y;
  return baseline;
}
