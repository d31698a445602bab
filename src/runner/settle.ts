import { isWanted, quote } from "../dsl/parts.js";
import type { Attempt } from "./attempt.js";
import type { Run } from "./run.js";
import { settleSentence } from "./sentence.js";
import type { Row } from "./table.js";
import type { View } from "./view.js";
import { watch } from "./watch.js";

const EXIT_POLL_MS = 50;

export interface Settled {
  /** The view to judge. */
  view: View;
  warnings: string[];
  /** A snapshot was made from this view, so it matches whatever the app did. */
  storedSnapshots?: boolean;
}

/** Waits for the app after a pick. The wait ends early only on cues that tell something. */
export async function settle(run: Run, attempt: Attempt, row: Row, before: View): Promise<Settled> {
  const { cues, settleMs } = attempt.step;
  const ofSentence = attempt.step.role && (await settleSentence(run, attempt, before));
  if (ofSentence) return ofSentence;
  if (attempt.step.exits) return awaitExit(run, settleMs, before);
  const acted = row.actions.length > 0;
  // Looking again is pointless unless time passes, when the cues were not what the last try lacked.
  const looksAgain = row.id === "reobserve" && attempt.at.try > 1;
  let stale = before.holds(cues) && (acted || looksAgain);
  const flashed = new Set<string>();

  const until = (view: View): boolean => {
    for (const cue of cues) {
      if (view.meets(cue)) attempt.everMet.add(cue);
      // Text that goes and comes back is news again.
      else if (isWanted(cue)) stale = false;
      else if (stale && view.sees(cue)) flashed.add(quote(cue));
    }
    return cues.length === 0 ? row.id === "already-done" : !stale && view.holds(cues);
  };
  const { view, glimpse } = await watch(run, { cues, ms: settleMs, until, isVerdict: true });

  const warnings: string[] = [];
  if (stale && acted && view.holds(cues)) {
    warnings.push("The cues held before the action, so this step proves little.");
    for (const text of flashed) warnings.push(`${text} showed during the wait, and then went.`);
  }
  // Over a video, the screen is never still, and a toast can come and go before the wait runs out.
  const toastGone = glimpse && !view.holds(cues) && cues.every((cue) => isWanted(cue) || view.meets(cue));
  return { view: toastGone ? glimpse : view, warnings };
}

async function awaitExit(run: Run, ms: number, before: View): Promise<Settled> {
  const deadline = run.clock.now() + ms;
  let view = before;
  // An exit changes no pixel, so it is looked for between short watches.
  while (!run.desktop.hasExited && run.clock.now() < deadline) {
    ({ view } = await watch(run, { cues: [], ms: EXIT_POLL_MS, until: () => false }));
  }
  return { view, warnings: [] };
}
