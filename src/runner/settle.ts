import { clock } from "../base/clock.js";
import type { View } from "../evidence/view.js";
import type { Sent } from "../session/actions/kind.js";
import { warningsOf } from "../session/await-verdict.js";
import { echoOf, needsEffect } from "../session/effects.js";
import type { Attempt } from "./attempt.js";
import type { Candidate } from "./journey.js";
import type { Run } from "./run.js";
import { settleSentence } from "./sentence.js";
import type { Settled } from "./settled.js";

const EXIT_POLL_MS = 50;

/** Waits for the app after a pick. The wait ends early only on cues that tell something. */
export async function settle(run: Run, attempt: Attempt, row: Candidate, before: View, sent: Sent): Promise<Settled> {
  const { step, at } = attempt;
  const { cues, settleMs: ms } = step;
  if (step.role) return (await settleSentence(run, step, before, sent)) ?? awaitExit(run, step, before);
  run.passage = undefined;
  if (step.exits) return awaitExit(run, step, before);
  if (cues.length === 0)
    return { view: await run.session.wait({ cues, ms, until: () => row.id === "already-done" }), warnings: [] };

  // Looking again is pointless unless time passes, when the cues were not what the last try lacked.
  const looksAgain = row.id === "reobserve" && at.try > 1;
  const hasInput = needsEffect(sent);
  const expectation = { claims: [cues], before: hasInput || looksAgain ? before : undefined, isEcho: echoOf(sent) };
  const verdict = await run.session.awaitVerdict(expectation, { ms });
  return {
    view: verdict.evidence[0]!,
    warnings: warningsOf(verdict),
    weakness: hasInput ? verdict.weakness : undefined,
    metApart: cues.every((cue) => verdict.everMet.has(cue)),
  };
}

async function awaitExit(run: Run, { cues, settleMs }: Attempt["step"], before: View): Promise<Settled> {
  const deadline = clock.now() + settleMs;
  let view = before;
  // An exit changes no pixel, so it is looked for between short watches.
  while (!run.session.hasExited && clock.now() < deadline) {
    view = await run.session.wait({ cues, ms: EXIT_POLL_MS, until: () => false });
  }
  return { view, warnings: [] };
}
