import { mapStrings } from "../dsl/captures.js";
import type { Cue } from "../dsl/cues.js";
import { isSnapshot, isWanted } from "../dsl/parts.js";
import { Halt } from "../halt.js";
import type { Attempt } from "./attempt.js";
import { check, didNotHold, hold } from "./confirm.js";
import { unmet } from "./explain.js";
import { evidenceOf } from "./pick.js";
import type { Run } from "./run.js";
import type { Settled } from "./settle.js";
import { statesWithDiffs } from "./snapshots.js";
import { meter } from "./spent.js";
import type { View } from "./view.js";

const LEAST_SCORE = 0.6;

export type Outcome = "passed" | "flaky" | "unverified" | "unmet";

/** Decides a try and logs the verdict. Halts where the step must get no further try. */
export async function verify(run: Run, attempt: Attempt, settled: Settled): Promise<Outcome> {
  const { step, at } = attempt;
  let { view } = settled;
  let halt: Halt | undefined;
  const spent = meter(run.judge);
  const shown = await isShown(run, attempt, view);

  if (shown && step.holdMs > 0 && !run.judge.blind) {
    const passed = view;
    ({ view, halt } = await hold(run, attempt, passed));
    // The judge may see a late error that no cue names.
    if ((halt || view.screen !== passed.screen) && !(await isShown(run, attempt, view))) {
      halt ??= didNotHold(step.holdMs, `The judge then scored it ${run.latest.p}.`);
    }
  }
  const captured = shown ? capture(step.capture, view) : {};
  Object.assign(run.ctx.captured, captured);
  const checks = step.hasCheck && !run.judge.blind;
  if (shown && checks) halt ??= await check(run, attempt);

  const { p } = run.latest;
  const verified = (p !== null || checks) && !settled.storedSnapshots;
  const doubts = shown && !halt && verified ? doubtsOf(attempt, view) : [];
  if (run.strict && doubts.length > 0) halt = new Halt("postcondition", `${doubts.join(" ")} --strict fails that.`);
  const ok = shown && !halt;
  const outcome = !ok ? "unmet" : !verified ? "unverified" : at.try > 1 ? "flaky" : "passed";

  const warnings = [...settled.warnings, ...doubts];
  if (ok && p === null && !checks && !run.judge.blind) warnings.push("This step has no cue and no check to verify it.");
  const name = `step-${at.step}-try-${at.try}`;
  run.log.write({
    event: "verify",
    ...at,
    done: step.done,
    p,
    ok,
    cues: await statesWithDiffs(run, step.cues, view, name),
    screen: view.screen,
    shot: await run.log.shoot(name, view.frame, view.concealed.boxes),
    warnings,
    outcome,
    ms: Math.round(run.clock.now() - attempt.since),
    captured: Object.keys(captured).length > 0 ? mapStrings(captured, run.secrets.maskOutput) : undefined,
    usage: spent(),
  });
  if (halt) throw halt;
  return outcome;
}

/** Has the judge score the view. Whatever it says, an `absent()` cue, snapshot or capture that fails is a no. */
async function isShown(run: Run, attempt: Attempt, view: View): Promise<boolean> {
  run.latest = { view, p: null };
  const { cues, exits, capture, role } = attempt.step;
  if (role?.kind === "acts") return ((run.latest.p = role.isVouchedFor && !run.judge.blind ? 1 : null), true);
  if (exits) return run.judge.blind || (run.latest.p = Number(run.desktop.hasExited)) === 1;
  const p = (run.latest.p = await run.judge.score(evidenceOf(run, attempt, view), run.signal));
  if (p === null) return true;
  const captures = Object.values(capture).map(String);
  const isJudgesCall = (cue: Cue): boolean =>
    isWanted(cue) && !isSnapshot(cue) && !(cue instanceof RegExp && captures.includes(String(cue)));
  return p >= LEAST_SCORE && cues.every((cue) => isJudgesCall(cue) || view.meets(cue));
}

/** Each pattern's first group, or its whole match. A label and its value may be two lines of one row. */
export function capture(patterns: Record<string, RegExp>, { look }: View): Record<string, string> {
  const found = Object.entries(patterns).flatMap(([name, { source, flags }]) => {
    const pattern = new RegExp(source, flags.replaceAll(/[gy]/g, ""));
    const match = pattern.exec(look.text) ?? pattern.exec(look.text.replaceAll("\n", " "));
    return match ? [[name, match[1] ?? match[0]] as const] : [];
  });
  return Object.fromEntries(found);
}

function doubtsOf({ step, at }: Attempt, view: View): string[] {
  const doubts = unmet(step.cues, view).map((sentence) => `The judge passed this step, but ${sentence}`);
  return at.try > 1 ? [...doubts, `Flaky: it passed only on try ${at.try}.`] : doubts;
}
