import { unmet } from "../evidence/explain.js";
import type { Weakness } from "../evidence/verdict.js";
import { WEAK } from "../session/await-verdict.js";
import type { Attempt } from "./attempt.js";
import type { Settled } from "./settled.js";

/** All that speaks against a step which the judge has passed. */
export interface Doubts {
  warnings: string[];
  /** Why `--strict` fails it. */
  refusal?: string;
  weakness?: Weakness;
  /** The judge passed it with a cue missing. */
  lacksCue: boolean;
  isFoundDone: boolean;
}

export function doubtsOf({ step, at, tried, failures }: Attempt, settled: Settled): Doubts {
  const lacking = step.exits
    ? []
    : unmet(step.cues, settled.view).map((sentence) => `The judge passed this step, but ${sentence}`);
  const flaky = at.try > 1 ? [`Flaky: it passed only on try ${at.try}. ${failures.join(" ")}`] : [];
  const isLeftOut =
    step.cands.some(({ actions }) => actions.length > 0) && !step.cands.some(({ id }) => tried.includes(id));
  const isFoundDone = isLeftOut && tried[0] === "already-done";

  const found = isLeftOut && !isFoundDone && !step.optional ? "no-effect" : settled.weakness;
  const weakness = step.hasCheck || step.stays ? undefined : found;
  const weak =
    weakness && (isLeftOut ? "None of its candidates was carried out, so this step proves little." : WEAK[weakness]);
  const advice = step.role ? 'write "I should still see"' : "give it `stays: true`";
  const refused = [...lacking, ...flaky, ...(weakness === "no-effect" ? [weak] : [])].join(" ");
  const wayOut =
    weakness === "no-effect" ? ` Expect something that the action changes. If nothing should, ${advice}.` : "";
  return {
    warnings: [
      ...lacking,
      ...flaky,
      ...(weak ? [weak] : []),
      ...(isFoundDone ? ["It was already done, so its action was not carried out."] : []),
    ],
    refusal: refused ? `${refused} --strict fails that.${wayOut}` : undefined,
    weakness,
    lacksCue: lacking.length > 0,
    isFoundDone,
  };
}
