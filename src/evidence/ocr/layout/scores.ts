import { bottom, grown, intersection, right, type Box } from "../../../base/boxes.js";
import type { Work } from "../../../base/slices.js";
import { clip, endOfChanges, firstChange, pixelsOf, sameRow } from "../../pixels.js";
import type { Edges } from "./edges.js";
import { COARSEST, REACH, scoreEdges } from "./network.js";

/** A frame's edges, and for each pixel of one how likely it is to be text's. */
export interface ScoredEdges extends Edges {
  scores: Int8Array;
}

/** The most that is scored in one pass. It bounds the memory for a screen of noise, to about 100 MB. */
const BLOCK = { width: 96 * COARSEST, height: 36 * COARSEST };

/** Scores the edges. Those that are out of the reach of any change since an earlier frame keep their scores. */
export function* scoreAll(edges: Edges, earlier?: ScoredEdges): Work<ScoredEdges> {
  const { frame } = edges;
  const isComparable = earlier?.frame.width === frame.width && earlier.frame.height === frame.height;
  const scores = isComparable ? earlier.scores.slice() : new Int8Array(frame.width * frame.height);
  for (const stale of isComparable ? staleSince(earlier, edges) : [{ ...frame, x: 0, y: 0 }]) {
    for (let y = stale.y; y < bottom(stale); y += BLOCK.height) {
      for (let x = stale.x; x < right(stale); x += BLOCK.width) {
        const block = intersection({ x, y, ...BLOCK }, stale);
        yield* scoreEdges(edges, clip(grown(block, REACH), frame), block, scores);
      }
    }
  }
  return { ...edges, scores };
}

/** The areas whose scores may have changed: one for each band of the screen in which pixels have. */
function staleSince(earlier: Edges, { frame, rows }: Edges): Box[] {
  const before = pixelsOf(earlier.frame);
  const after = pixelsOf(frame);
  const bands: { left: number; top: number; right: number; bottom: number }[] = [];
  for (let y = 0; y < frame.height; y++) {
    if (rows[y] === earlier.rows[y]) continue;
    const last = bands.at(-1);
    // A row that repeats the one above, in both frames, has the same changes.
    const isRepeat = last?.bottom === y && [earlier.frame, frame].every((each) => sameRow(each, each, y, y - 1));
    if (isRepeat) {
      last.bottom++;
      continue;
    }
    const start = y * frame.width;
    const left = firstChange(before, after, start, start + frame.width) - start;
    const right = endOfChanges(before, after, start + left, start + frame.width) - start;
    if (left === right) continue;
    if (!last || y - last.bottom > 4 * REACH) bands.push({ left, top: y, right, bottom: y + 1 });
    else Object.assign(last, { left: Math.min(left, last.left), right: Math.max(right, last.right), bottom: y + 1 });
  }
  // A pixel also changes the contrast of the one after it, and of the one under it.
  const start = (at: number): number => COARSEST * Math.floor(at / COARSEST) - REACH;
  const end = (at: number): number => COARSEST * Math.ceil((at + 1) / COARSEST) + REACH;
  return bands.map(({ left, top, right, bottom }) => {
    const x = start(left);
    const y = start(top);
    return clip({ x, y, width: end(right) - x, height: end(bottom) - y }, frame);
  });
}
