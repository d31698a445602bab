import { grown, sharedArea, union, type Box } from "../../../base/boxes.js";
import type { Work } from "../../../base/slices.js";
import type { Edges } from "../layout/edges.js";
import { eachNearPair } from "../layout/near.js";
import { Sets, findShapes } from "../layout/shapes.js";

/** In pixels: the largest lone character that is sought, and the widest gap between its parts. */
const LARGEST = 100;
const GAP = 3;

/** The boxes of small shapes that stand alone, outside the boxes that were read. Each may be a character or a sign. */
export function* smallShapes({ rows }: Edges, read: readonly Box[]): Work<Box[]> {
  const isSmall = ({ width, height }: Box): boolean => Math.max(width, height) <= LARGEST;
  const shapes = (yield* findShapes(rows.map(({ runs }) => runs))).filter(isSmall);
  const reaches = shapes.map((shape) => grown(shape, GAP));
  const sets = new Sets(shapes.length);
  yield* eachNearPair(reaches, (a, b) => {
    const shared = sharedArea(reaches[a]!, shapes[b]!) * sharedArea(shapes[a]!, reaches[b]!);
    // A key's border is no part of the sign in it.
    if (shared > 0 && sharedArea(shapes[a]!, shapes[b]!) === 0) sets.join(a, b);
  });
  const groups = new Map<number, Box>();
  for (const [at, shape] of shapes.entries())
    groups.set(sets.root(at), union(groups.get(sets.root(at)) ?? shape, shape));
  // An edge is one pixel larger than its shape.
  return [...groups.values()]
    .filter((box) => isSmall(box) && box.width > 2 && box.height > 1 && !read.some((word) => sharedArea(word, box) > 0))
    .map((box) => ({ ...box, width: box.width - 1, height: box.height - 1 }));
}
