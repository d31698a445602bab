import type { Box } from "../base/boxes.js";
import { changedShare, isSameIn } from "../evidence/pixels.js";
import type { Frame } from "../evidence/types.js";

/** A change to more of the screen than this is a redraw or an animation. A caret, spinner, clock or toast is less. */
export const STIR_SHARE = 0.04;
/** With a caret or spinner going, a test must hold this long to count as still. A 400 ms toast must fit. */
export const STEADY_MS = 200;

/** What the screen has shown of late, since its last input and its last large change. A wait goes on from the one before. */
export class Calm {
  #frames: { frame: Frame; at: number }[] = [];

  /** `share` is how much of it differs from the last, if that is known. */
  note(frame: Frame, at: number, share?: number): void {
    const last = this.#frames.at(-1)?.frame;
    const changed = last ? (share ?? changedShare(last, frame)) : 1;
    if (changed === 0) return;
    const oldest = this.#steadyFrom(at);
    this.#frames = [...(changed > STIR_SHARE ? [] : this.#frames.slice(Math.max(0, oldest))), { frame, at }];
  }

  /** Whether these places had been as they are in a frame for `STEADY_MS` when it was taken. */
  hasKept(boxes: readonly Box[], frame: Frame, at: number): boolean {
    const first = this.#steadyFrom(at);
    const isKept = (each: { frame: Frame }): boolean => boxes.every((box) => isSameIn(each.frame, frame, box));
    return first >= 0 && boxes.length > 0 && this.#frames.slice(first).every(isKept);
  }

  /** The index of the frame that showed `STEADY_MS` before this time, or -1 if none did. */
  #steadyFrom(at: number): number {
    return this.#frames.findLastIndex((each) => at - each.at >= STEADY_MS);
  }
}
