import { Halt } from "../base/halt.js";
import type { View } from "../evidence/view.js";
import { LEAST_CONFIDENCE, type Choice, type Evidence } from "../judge/judge.js";
import type { Attempt } from "./attempt.js";
import { writtenStep, type Candidate } from "./journey.js";
import type { Run } from "./run.js";
import { meter } from "./spent.js";
import { hasActed, isResumed, tableOf } from "./table.js";

export function evidenceOf({ ctx }: Run, { step, written }: Attempt, view: View): Evidence {
  const { goal, done, cues, cands, capture, exits } = writtenStep(written);
  return {
    goal,
    done,
    screen: view.screen,
    cues: view.states(step.cues),
    cuesHold: view.holds(step.cues),
    definition: { goal, done, cues, cands, capture, exits },
    volatile: [...step.volatile, ...Object.values(ctx.captured)],
  };
}

/** Has the judge pick from the table. Halts on a pick that must not be acted on. */
export async function pick(run: Run, attempt: Attempt, view: View): Promise<Candidate> {
  const { step, tried, at } = attempt;
  const spent = meter(run.judge);
  const ask = (table: Candidate[]): Promise<Choice> =>
    run.judge.pick(
      {
        ...evidenceOf(run, attempt, view),
        table,
        tried,
        onceSpent: step.cands.some((cand) => cand.once && tried.includes(cand.id)),
        mayBeDone: at.try > 1 || (step.optional && !hasActed(run)) || isResumed(run),
      },
      run.session.signal,
    );
  let table = tableOf(step, view, tried);
  let choice = await ask(table);
  // Once the run has acted, cues that hold are no reason to leave a step's own action out. The judge is first shown
  // the whole table all the same, since a lockfile knows its answers by that.
  if (choice.id === "already-done" && at.try === 1 && step.cands.length > 0 && hasActed(run)) {
    table = table.filter((row) => row.id !== "already-done");
    choice = await ask(table);
  }
  const { id, confidence } = choice;
  const ids = table.map((row) => row.id);
  run.log?.write({
    event: "choice",
    ...at,
    goal: step.goal,
    id,
    confidence,
    table: ids,
    does: table.map(({ does }) => does),
    shot: await run.log.shoot(`step-${at.step}-try-${at.try}-before`, view, "or-earlier"),
    usage: spent(),
  });

  const row = table.find((each) => each.id === id);
  if (!row) throw new Halt("unknown-id", `The judge picked "${id}", which is not in the table: ${ids.join(", ")}.`);
  if (confidence < LEAST_CONFIDENCE) {
    throw new Halt(
      "low-confidence",
      `The judge picked "${id}" with confidence ${confidence}, under ${LEAST_CONFIDENCE}.`,
    );
  }
  if (id === "abstain") throw new Halt("abstain", "The judge found no candidate that fits the screen.");
  return row;
}
