import { Halt } from "../halt.js";
import type { Evidence } from "../judge/judge.js";
import type { Attempt } from "./attempt.js";
import type { Run } from "./run.js";
import { meter } from "./spent.js";
import { isResumed, tableOf, type Row } from "./table.js";
import type { View } from "./view.js";

const LEAST_CONFIDENCE = 0.5;

export function evidenceOf({ ctx }: Run, { step, written }: Attempt, view: View): Evidence {
  const { goal, done, cues, cands, capture, exits } = written;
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
export async function pick(run: Run, attempt: Attempt, view: View): Promise<Row> {
  const { step, tried, at } = attempt;
  const table = tableOf(step, view, tried);
  const ids = table.map((row) => row.id);
  const spent = meter(run.judge);
  const { id, confidence } = await run.judge.pick(
    {
      ...evidenceOf(run, attempt, view),
      table,
      tried,
      onceSpent: step.cands.some((cand) => cand.once && tried.includes(cand.id)),
      mayBeDone: at.try > 1 || step.optional || isResumed(run),
    },
    run.signal,
  );
  run.log.write({
    event: "choice",
    ...at,
    goal: step.goal,
    id,
    confidence,
    table: ids,
    does: table.map(({ does }) => does),
    shot: await run.log.shoot(`step-${at.step}-try-${at.try}-before`, view.frame, view.concealed.boxes, "or-earlier"),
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
