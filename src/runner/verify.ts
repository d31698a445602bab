import { Halt } from "../halt.js";
import type { Attempt } from "./attempt.js";
import { check, didNotHold, hold } from "./confirm.js";
import { unmet } from "./explain.js";
import { evidenceOf } from "./pick.js";
import type { Run } from "./run.js";
import type { Settled } from "./settle.js";
import { isWanted, type View } from "./view.js";

const LEAST_SCORE = 0.6;

export type Outcome = "passed" | "flaky" | "unverified" | "unmet";

/** Decides a try and logs the verdict. Halts where the step must get no further try. */
export async function verify(run: Run, attempt: Attempt, settled: Settled): Promise<Outcome> {
  const { step, at } = attempt;
  let { view } = settled;
  let halt: Halt | undefined;
  const shown = await isShown(run, attempt, view);

  if (shown && step.holdMs > 0 && !run.judge.blind) {
    const passed = view;
    ({ view, halt } = await hold(run, attempt, passed));
    // The judge may see a late error that no cue names.
    if ((halt || view.screen !== passed.screen) && !(await isShown(run, attempt, view))) {
      halt ??= didNotHold(step.holdMs, `The judge then scored it ${run.latest.p}.`);
    }
  }
  const checks = step.hasCheck && !run.judge.blind;
  if (shown && checks) halt ??= await check(run, attempt);

  const { p } = run.latest;
  const verified = p !== null || checks;
  const doubts = shown && !halt && verified ? doubtsOf(attempt, view) : [];
  if (run.strict && doubts.length > 0) halt = new Halt("postcondition", `${doubts.join(" ")} --strict fails that.`);
  const ok = shown && !halt;
  const outcome = !ok ? "unmet" : !verified ? "unverified" : at.try > 1 ? "flaky" : "passed";

  const warnings = [...settled.warnings, ...doubts];
  if (outcome === "unverified" && !run.judge.blind) warnings.push("This step has no cue and no check to verify it.");
  run.log.write({
    event: "verify",
    ...at,
    done: step.done,
    p,
    ok,
    cues: view.states(step.cues),
    screen: view.screen,
    shot: await run.log.shoot(`step-${at.step}-try-${at.try}`, view.frame, view.concealed.boxes),
    warnings,
    outcome,
    ms: Math.round(run.clock.now() - attempt.since),
  });
  if (halt) throw halt;
  return outcome;
}

/** Has the judge score the view. Whatever it says, an `absent()` cue that does not hold is a no. */
async function isShown(run: Run, attempt: Attempt, view: View): Promise<boolean> {
  run.latest = { view, p: null };
  const p = (run.latest.p = await run.judge.score(evidenceOf(attempt, view), run.signal));
  if (p === null) return true;
  return p >= LEAST_SCORE && attempt.step.cues.every((cue) => isWanted(cue) || view.meets(cue));
}

function doubtsOf({ step, at }: Attempt, view: View): string[] {
  const doubts = unmet(step.cues, view).map((sentence) => `The judge passed this step, but ${sentence}`);
  return at.try > 1 ? [...doubts, `Flaky: it passed only on try ${at.try}.`] : doubts;
}
