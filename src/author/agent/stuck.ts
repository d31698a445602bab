import { createHash } from "node:crypto";
import type { View } from "../../evidence/view.js";

/** A model is told at the third time, and stopped at the fourth. */
const SAME_PIXELS = 4;
/** With a caret or a clock on the screen, pixels seldom repeat. But eight presses of Tab can be meant. */
const SAME_TEXT = 10;

/** Notices a model that does the same thing on the same screen, in a row or in a circle. */
export class Repeats {
  readonly #counts = new Map<string, number>();

  /** How many more times this turn may come. At 0 the model is stuck. */
  left(calls: readonly { name: string; input: unknown }[], { frame, screen }: Pick<View, "frame" | "screen">): number {
    const turn = JSON.stringify(calls.map(({ name, input }) => [name, input]));
    const byText = SAME_TEXT - this.#count(`${turn} reads ${screen}`);
    // A slow app is waited for on a screen that does not change.
    if (calls.some(({ name }) => name === "wait")) return byText;
    return Math.min(
      byText,
      SAME_PIXELS - this.#count(`${turn} looks ${createHash("sha1").update(frame.pixels).digest("hex")}`),
    );
  }

  #count(key: string): number {
    this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
    return this.#counts.get(key)!;
  }
}
