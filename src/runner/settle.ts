import type { Attempt } from "./attempt.js";
import { awaitVerdict, warningsOf } from "./await-verdict.js";
import type { Run } from "./run.js";
import { echoOf, needsEffect, type Sent } from "./sent.js";
import { settleSentence } from "./sentence.js";
import type { Row } from "./table.js";
import type { Weakness } from "./verdict.js";
import type { View } from "./view.js";
import { watch } from "./watch.js";

const EXIT_POLL_MS = 50;

export interface Settled {
  /** The view to judge. */
  view: View;
  warnings: string[];
  weakness?: Weakness;
  /** Each cue held at some time. */
  metApart?: boolean;
  /** A snapshot was made from this view, so it matches whatever the app did. */
  storedSnapshots?: boolean;
}

/** Waits for the app after a pick. The wait ends early only on cues that tell something. */
export async function settle(run: Run, attempt: Attempt, row: Row, before: View, sent: Sent): Promise<Settled> {
  const { step, at } = attempt;
  const { cues, settleMs: ms } = step;
  if (step.role) return (await settleSentence(run, step, before, sent)) ?? awaitExit(run, step, before);
  run.passage = undefined;
  if (step.exits) return awaitExit(run, step, before);
  if (cues.length === 0)
    return { view: await watch(run, { cues, ms, until: () => row.id === "already-done" }), warnings: [] };

  // Looking again is pointless unless time passes, when the cues were not what the last try lacked.
  const looksAgain = row.id === "reobserve" && at.try > 1;
  const hasInput = needsEffect(sent);
  const expectation = { claims: [cues], before: hasInput || looksAgain ? before : undefined, isEcho: echoOf(sent) };
  const verdict = await awaitVerdict(run, expectation, { ms });
  return {
    view: verdict.evidence[0]!,
    warnings: warningsOf(verdict),
    weakness: hasInput ? verdict.weakness : undefined,
    metApart: cues.every((cue) => verdict.everMet.has(cue)),
  };
}

async function awaitExit(run: Run, { cues, settleMs }: Attempt["step"], before: View): Promise<Settled> {
  const deadline = run.clock.now() + settleMs;
  let view = before;
  // An exit changes no pixel, so it is looked for between short watches.
  while (!run.desktop.hasExited && run.clock.now() < deadline) {
    view = await watch(run, { cues, ms: EXIT_POLL_MS, until: () => false });
  }
  return { view, warnings: [] };
}
