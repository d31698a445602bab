import { right, type Box } from "../../../base/boxes.js";
import { colourAt, contrast } from "../../pixels.js";
import type { Frame } from "../../types.js";
import { SAME_GROUND } from "../recognition/ground.js";

/** A colour that lasts this many pixels is a surface, and not a border or a glyph. */
const SURFACE = 6;
/** In line heights, both up and down. A field or a button is not as tall. */
const PANE_REACH = 2.5;

/**
 * Whether two lines on a row are in different windows or panes: the background changes between them,
 * along an edge that runs well past them.
 */
export function areApart(frame: Frame, left: Box, next: Box): boolean {
  const middle = left.y + (left.height >> 1);
  const reach = Math.round(PANE_REACH * Math.max(left.height, next.height));
  const runsOn = (from: number, to: number, direction: number): boolean => {
    for (let by = 0; by <= 2 * reach; by++) {
      const y = middle + direction * by;
      if (contrast(colourAt(frame, from, y), colourAt(frame, to, y)) <= SAME_GROUND / 2) return false;
    }
    return true;
  };
  let surface: number | undefined;
  for (let start = right(left), end = start + 1; start < next.x; start = end++) {
    while (end < next.x && contrast(colourAt(frame, end, middle), colourAt(frame, start, middle)) <= 2) end++;
    if (end - start < SURFACE) continue;
    if (surface !== undefined && (runsOn(surface, start, 1) || runsOn(surface, start, -1))) return true;
    surface = end - 1;
  }
  return false;
}
