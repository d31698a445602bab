import { areaOf, grown, middle, sharedArea, sharedHeight, union, type Box } from "../../../base/boxes.js";
import type { Work } from "../../../base/slices.js";
import { allShapes, type Edges } from "./edges.js";
import { eachNearPair } from "./near.js";
import { Sets } from "./shapes.js";

/** In pixels: the largest shape that is sought, and the widest gap between its parts. */
const LARGEST = 100;
const GAP = 3;
/** The edge of a full stop at 40 px, and in its sizes, the gap in a colon. */
const LARGEST_DOT = 8;
const COLON_GAP = 2.2;

const lonersOfRows = new WeakMap<Edges["rows"], Box[]>();

/** The boxes of the small shapes that stand alone, whatever their scores. Each may be a character, or a short word. */
export function* findLoners(edges: Edges): Work<readonly Box[]> {
  const known = lonersOfRows.get(edges.rows);
  if (known) return known;
  const shapes = (yield* allShapes(edges)).filter(isSmall);
  // An edge is one pixel larger than its shape.
  const loners = (yield* joined(yield* joined(shapes, areClose), areOneColumn))
    .filter((box) => isSmall(box) && box.width > 1 && box.height > 1)
    .map(({ x, y, width, height }) => ({ x, y, width: width - 1, height: height - 1 }));
  lonersOfRows.set(edges.rows, loners);
  return loners;
}

function* joined(boxes: readonly Box[], areOne: (a: Box, b: Box) => boolean): Work<Box[]> {
  const sets = new Sets(boxes.length);
  yield* eachNearPair(boxes.map(reachOf), (a, b) => {
    const one = boxes[a]!;
    const other = boxes[b]!;
    // A key's border is no part of the sign in it.
    if (sharedArea(one, other) < Math.min(areaOf(one), areaOf(other)) && areOne(one, other)) sets.join(a, b);
  });
  const groups = new Map<number, Box>();
  for (const [at, box] of boxes.entries()) groups.set(sets.root(at), union(groups.get(sets.root(at)) ?? box, box));
  return [...groups.values()];
}

function isSmall({ width, height }: Box): boolean {
  return Math.max(width, height) <= LARGEST;
}

function isDot({ width, height }: Box): boolean {
  return width <= LARGEST_DOT && Math.abs(width - height) <= 1;
}

function reachOf(shape: Box): Box {
  return grown(shape, isDot(shape) ? Math.max(GAP, Math.ceil(COLON_GAP * shape.height)) : GAP);
}

function areClose(a: Box, b: Box): boolean {
  return sharedArea(grown(a, GAP), b) > 0;
}

/** As the parts of ":", "!" or "÷" are. */
function areOneColumn(a: Box, b: Box): boolean {
  const isColumn = Math.abs(middle(a).x - middle(b).x) <= Math.max(2, Math.min(a.width, b.width) / 2);
  return isColumn && [a, b].some((each) => isDot(each) && -sharedHeight(a, b) <= COLON_GAP * each.height);
}
