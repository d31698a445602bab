import { bottom, right, type Box } from "../../../base/boxes.js";
import type { Work } from "../../../base/slices.js";

const BAND = 16;

/** Calls `visit` for every two boxes that are within a height of each other across, and a third of one up or down. */
export function* eachNearPair(boxes: readonly Box[], visit: (a: number, b: number) => void): Work<void> {
  const ends = Int32Array.from(boxes, (box) => right(box) + box.height);
  const columns: number[][] = [];
  for (const [at, box] of boxes.entries()) (columns[Math.max(0, box.x - box.height)] ??= []).push(at);
  yield;
  const bands: number[][] = [];
  const enter = (at: number, x: number): void => {
    const box = boxes[at]!;
    const last = Math.floor((bottom(box) + box.height / 3) / BAND);
    for (let band = Math.max(0, Math.floor((box.y - box.height / 3) / BAND)); band <= last; band++) {
      const near = (bands[band] ??= []);
      let kept = 0;
      for (const other of near) {
        if (ends[other]! < x) continue;
        visit(other, at);
        near[kept++] = other;
      }
      near[kept] = at;
      near.length = kept + 1;
    }
  };
  let entered = 0;
  for (let x = 0; x < columns.length; x++) {
    for (const at of columns[x] ?? []) {
      enter(at, x);
      if (++entered % 64 === 0) yield;
    }
  }
}
