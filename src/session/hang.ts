import { abortable, clock, seconds } from "../base/clock.js";
import { Halt } from "../base/halt.js";
import type { Stage } from "./stage.js";

/** As long as desktops wait before they offer to end an app. */
const BUSY_MS = 5000;
const ASK_AGAIN_MS = 100;

/** Gives a halt if the app is hung. One that is only busy has `ms` to answer, or a few seconds if that is less. */
export async function haltIfHung({ app, signal }: Stage, ms: number): Promise<Halt | undefined> {
  const limitMs = Math.max(ms, BUSY_MS);
  const deadline = clock.now() + limitMs;
  while (!app.hasExited && (await abortable(app.isHung(), signal))) {
    if (clock.now() >= deadline)
      return new Halt(
        "postcondition",
        `The screen was right, but the app has not been responding for ${seconds(limitMs)}.`,
      );
    await clock.sleep(ASK_AGAIN_MS, signal);
  }
  return undefined;
}
