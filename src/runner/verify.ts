import type { Cue } from "../dsl/cues.js";
import { isNever, isSnapshot, isWanted } from "../dsl/parts.js";
import { Halt } from "../halt.js";
import { findCue } from "../screen/cues/match.js";
import type { Attempt } from "./attempt.js";
import { check, didNotHold, hold, refuseIfHung } from "./confirm.js";
import { doubtsOf } from "./doubts.js";
import { neverHalt } from "./explain.js";
import { evidenceOf } from "./pick.js";
import type { Run } from "./run.js";
import type { Settled } from "./settle.js";
import { statesWithDiffs } from "./snapshots.js";
import { meter } from "./spent.js";
import { stderrWarnings } from "./stderr.js";
import type { View } from "./view.js";

const LEAST_SCORE = 0.6;

/** `found-done`: it passed on its first try with `already-done`, so its action was left out. */
export type Outcome = "passed" | "flaky" | "found-done" | "unverified" | "unmet";

/** Decides a try and logs the verdict. Halts where the step must get no further try. */
export async function verify(run: Run, attempt: Attempt, settled: Settled): Promise<Outcome> {
  const { step, at } = attempt;
  const { blind } = run.judge;
  let { view } = settled;
  const spent = meter(run.judge);
  const shown = await isShown(run, attempt, view);
  const forbidden = blind ? undefined : step.cues.filter(isNever).find((cue) => view.sees(cue));
  let halt = forbidden && neverHalt(forbidden, view);

  if (shown && step.holdMs > 0 && !blind) {
    const passed = view;
    ({ view, halt } = await hold(run, attempt, passed));
    // The judge may see a late error that no cue names.
    if ((halt || view.screen !== passed.screen) && !(await isShown(run, attempt, view))) {
      halt ??= didNotHold(step.holdMs, `The judge then scored it ${run.latest.p}.`);
    }
  }
  const captured = shown ? capture(step.capture, view) : {};
  Object.assign(run.ctx.captured, captured);
  const checks = step.hasCheck && !blind;
  if (shown && checks) halt ??= await check(run, attempt);
  // A sentence that acts may keep the app busy, and it is the next one that would pass.
  if (shown && !blind && step.role?.kind !== "acts") halt ??= await refuseIfHung(run, step.settleMs);
  if (shown && !halt) await run.lookout.watchFor(blind ? [] : [...run.never, ...(step.role?.forbids ?? [])]);

  const { p } = run.latest;
  const isJudged = (p !== null || checks) && !settled.storedSnapshots;
  const doubts = shown && !halt && isJudged ? doubtsOf(attempt, { ...settled, view }) : undefined;
  if (run.strict && doubts?.refusal) halt = new Halt("postcondition", doubts.refusal);
  const ok = shown && !halt;
  const outcome = !ok ? "unmet" : !isJudged || doubts?.lacksCue ? "unverified" : at.try > 1 ? "flaky" : "passed";

  const warnings = [...settled.warnings, ...(doubts?.warnings ?? []), ...(await stderrWarnings(run))];
  if (ok && p === null && !checks && !blind) warnings.push("This step has no cue and no check to verify it.");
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
    weak: doubts?.weakness,
    ms: Math.round(run.clock.now() - attempt.since),
    captured: Object.keys(captured).length > 0 ? captured : undefined,
    usage: spent(),
  });
  if (halt) throw halt;
  return outcome === "passed" && doubts?.isFoundDone ? "found-done" : outcome;
}

/** Has the judge score the view. Whatever it says, an `absent()` cue, snapshot or capture that fails is a no. */
async function isShown(run: Run, attempt: Attempt, view: View): Promise<boolean> {
  const { cues, exits, capture, role } = attempt.step;
  const { blind } = run.judge;
  run.latest = { view, p: null };
  if (role?.kind === "acts") {
    if (role.isVouchedFor && !blind) run.latest.p = 1;
    return true;
  }
  if (exits) {
    if (!blind) run.latest.p = Number(run.desktop.hasExited);
    return blind || run.desktop.hasExited;
  }
  const p = await run.judge.score(evidenceOf(run, attempt, view), run.signal);
  run.latest.p = p;
  if (blind) return true;
  if (p === null) return cues.every((cue) => view.meets(cue));
  const captures = Object.values(capture).map(String);
  const isJudgesCall = (cue: Cue): boolean =>
    isWanted(cue) && !isSnapshot(cue) && !(cue instanceof RegExp && captures.includes(String(cue)));
  return p >= LEAST_SCORE && cues.every((cue) => isJudgesCall(cue) || view.meets(cue));
}

/** Each pattern's first group, or its whole match. Text that is a secret, however misread, is masked from now on. */
export function capture(patterns: Record<string, RegExp>, view: View): Record<string, string> {
  const found = Object.entries(patterns).flatMap(([name, pattern]) => {
    const match = findCue(view.look.lines, pattern).next().value;
    if (!match) return [];
    view.hideIfSecret(match.captured!, match.words);
    return [[name, match.captured!] as const];
  });
  return Object.fromEntries(found);
}
