import { clock } from "../base/clock.js";
import type { Point } from "../dsl/targets.js";

/** A `second` click follows a left one at once, as a person's does, and makes a double click of it. */
export type Click = "left" | "double" | "second" | "right" | "middle";

/**
 * A window manager holds a click back while it raises the window, and some widgets ask where the pointer is now.
 * A double click has this pause too: X makes one click of the two if the first is let through while the second is down.
 */
export const AFTER_CLICK_MS = 40;
/** A drag must be seen to start, travel and arrive before the button is let go. */
export const DRAG = { moves: 12, moveMs: 15, beforeDropMs: 120 };
/** Two clicks on one spot within this time are a double click to one toolkit or another. */
const DOUBLE_CLICK_MS = 550;
const DOUBLE_CLICK_PIXELS = 8;

/** Keeps two clicks from being taken for a double click. */
export class ClickPace {
  #last = { x: 0, y: 0, at: -Infinity };

  note(point: Point): void {
    this.#last = { ...point, at: clock.now() };
  }

  async waitFor({ x, y }: Point, signal: AbortSignal): Promise<void> {
    const last = this.#last;
    const early = last.at + DOUBLE_CLICK_MS - clock.now();
    if (early > 0 && Math.hypot(x - last.x, y - last.y) <= DOUBLE_CLICK_PIXELS) await clock.sleep(early, signal);
  }
}
