import { clock } from "../base/clock.js";
import { isSameObservation, type Observation } from "../evidence/observation.js";
import type { Screen } from "./desktop.js";

/** A toast or an error that shows for two frames at 60 Hz is then not missed. */
const POLL_MS = 25;

/** `Screen.next`, for a screen that cannot tell when it has changed. */
export async function nextByPolling(
  screen: Pick<Screen, "observe">,
  last: Observation,
  ms: number,
  signal?: AbortSignal,
): Promise<Observation> {
  const deadline = clock.now() + ms;
  for (;;) {
    const left = deadline - clock.now();
    await clock.sleep(Math.min(POLL_MS, Math.max(0, left)), signal);
    const observation = await screen.observe();
    if (left <= POLL_MS || !isSameObservation(observation, last)) return observation;
  }
}
