import { clock } from "../base/clock.js";
import { isSameObservation, type Observation } from "../evidence/observation.js";
import type { Screen } from "./desktop.js";

/** A toast or an error that shows for two frames at 60 Hz is then not missed. */
export const POLL_MS = 25;

/** `Screen.next`. `pause` waits between two looks, for at most the time that it is given. */
export async function nextByPolling(
  screen: Pick<Screen, "observe">,
  last: Observation,
  ms: number,
  signal?: AbortSignal,
  pause = (most: number): Promise<void> => clock.sleep(Math.min(POLL_MS, most), signal),
): Promise<Observation> {
  const deadline = clock.now() + ms;
  for (;;) {
    await pause(Math.max(0, deadline - clock.now()));
    // A timer can end a millisecond early.
    const isLast = clock.now() >= deadline - 1;
    const observation = await screen.observe();
    if (isLast || !isSameObservation(observation, last)) return observation;
  }
}
