// A fence is a straight line beside a character, and longer than it: a caret, or the side of a tight field.
// The line finder can score a part of such a character as it does the fence.
import { areaOf, bottom, contains, grown, right, union, type Box } from "../../../base/boxes.js";
import { clip } from "../../pixels.js";
import type { Edges } from "./edges.js";

/** Of a character, in pixels. */
const HEIGHT = { least: 7, most: 48 };
/** In a character's heights. The stem of a neighbour is shorter, and a caret is longer. */
const LEAST_FENCE = 1.4;

export function isCharacterSized({ width, height }: Box): boolean {
  return height <= HEIGHT.most && width <= 1.5 * height;
}

/** Gives a fenced character the rest of its shape. The upper half of a "2" would be read as a "9". */
export function completed(box: Box, edges: Edges): Box {
  const whole = isCharacterSized(box) ? wholeShape(edges, box) : box;
  return areaOf(whole) > areaOf(box) && isFenced(edges, whole) ? whole : box;
}

/** Takes in the edges that touch the box, other than a fence's, until there are no more. */
export function wholeShape(edges: Edges, box: Box): Box {
  const touching = edgesAround(edges, box, 1).filter((pixel) => !isOnFence(edges, pixel, box));
  const { x, y, width, height } = touching.reduce(union, withEdge(box));
  const larger = { x, y, width: width - 1, height: height - 1 };
  return touching.length > 0 && isCharacterSized(larger) ? wholeShape(edges, larger) : larger;
}

/** It is the size of a character, with a fence close by and nothing else. */
export function isFenced(edges: Edges, box: Box): boolean {
  if (box.height < HEIGHT.least || !isCharacterSized(box)) return false;
  const near = edgesAround(edges, box, Math.ceil(box.height / 2));
  // The ends of a thick caret are edges too.
  const isExplained = (pixel: Box): boolean =>
    [0, -1, 1].some((by) => isOnFence(edges, { ...pixel, x: pixel.x + by }, box));
  return near.length > 0 && near.every(isExplained);
}

/** An edge is one pixel larger than its shape. */
function withEdge({ x, y, width, height }: Box): Box {
  return { x, y, width: width + 1, height: height + 1 };
}

function edgesAround({ frame, rows }: Edges, box: Box, reach: number): Box[] {
  const own = withEdge(box);
  const around = clip(grown(own, reach), frame);
  const pixels: Box[] = [];
  for (let y = around.y; y < bottom(around); y++) {
    for (let x = around.x; x < right(around); x++) {
      if (rows[y]!.sides[x] && !contains(own, { x, y })) pixels.push({ x, y, width: 1, height: 1 });
    }
  }
  return pixels;
}

function isOnFence({ rows }: Edges, { x, y }: Box, shape: Box): boolean {
  const least = LEAST_FENCE * (1 + Math.max(HEIGHT.least, shape.height));
  const lengthTowards = (across: number, down: number): number => {
    let length = 0;
    while (length < least && rows[y + length * down]?.sides[x + length * across]) length++;
    return length;
  };
  return Math.max(lengthTowards(1, 0) + lengthTowards(-1, 0), lengthTowards(0, 1) + lengthTowards(0, -1)) - 1 >= least;
}
