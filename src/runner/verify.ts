import { clock } from "../base/clock.js";
import { EXCEPTION, Halt, asHalt } from "../base/halt.js";
import { isNever } from "../evidence/cues/kinds.js";
import { neverHalt } from "../evidence/explain.js";
import { findCue } from "../evidence/text/match.js";
import type { View } from "../evidence/view.js";
import type { Usage } from "../judge/judge.js";
import type { Attempt } from "./attempt.js";
import { doubtsOf } from "./doubts.js";
import { check, didNotHold, hold } from "./hold-and-check.js";
import type { Run } from "./run.js";
import { score, type Scored } from "./score.js";
import type { Settled } from "./settled.js";
import { statesWithDiffs } from "./snapshots.js";
import { meter } from "./spent.js";

/** `found-done`: it passed on its first try with `already-done`, so its action was left out. */
export type Outcome = "passed" | "flaky" | "found-done" | "unverified" | "unmet";

/** The verdict on one try. */
export interface Verified extends Pick<Scored, "view" | "p"> {
  outcome: Outcome;
  /** The step must get no further try. */
  halt?: Halt;
}

/** Decides a try and logs the verdict. */
export async function verify(run: Run, attempt: Attempt, settled: Settled): Promise<Verified> {
  const spent = meter(run.judge);
  const scored = await score(run, attempt, settled.view);
  try {
    return await conclude(run, attempt, settled, await held(run, attempt, scored), spent);
  } catch (error) {
    return { view: scored.view, p: scored.p, outcome: "unmet", halt: asHalt(run.session.causeOf(error)) };
  }
}

/** Applies `never()` and `holdMs` to a view that was scored. */
async function held(run: Run, attempt: Attempt, scored: Scored): Promise<Scored & { halt?: Halt }> {
  const { cues, holdMs } = attempt.step;
  if (run.judge.blind) return scored;
  const forbidden = cues.find((cue) => isNever(cue) && scored.view.sees(cue));
  if (forbidden) return { ...scored, halt: neverHalt(forbidden, scored.view) };
  if (!scored.isShown || holdMs === 0) return scored;
  const { view, halt } = await hold(run, attempt, scored.view);
  if (!halt && view.screen === scored.view.screen) return { ...scored, view };
  // The judge may see a late error that no cue names.
  const { p, isShown } = await score(run, attempt, view);
  const changedMind = isShown ? undefined : didNotHold(holdMs, `The judge then scored it ${p}.`);
  return { view, p, isShown: true, halt: halt ?? changedMind };
}

async function conclude(
  run: Run,
  attempt: Attempt,
  settled: Settled,
  { view, p, isShown, halt }: Scored & { halt?: Halt },
  spent: () => Usage | undefined,
): Promise<Verified> {
  const { step, at } = attempt;
  const { session, log } = run;
  const { blind } = run.judge;
  const captured = isShown ? capture(step.capture, view) : {};
  Object.assign(run.ctx.captured, captured);
  const checks = step.hasCheck && !blind && run.check !== undefined;
  if (isShown && checks) halt ??= await check(run, attempt);
  // A sentence that acts may keep the app busy, and it is the next one that would pass.
  if (isShown && !blind && step.role?.kind !== "acts") halt ??= await session.haltIfHung(step.settleMs);
  if (isShown && !halt) await session.forbid(blind ? [] : [...run.never, ...(step.role?.forbids ?? [])]);

  const troubles = await session.stderrWarnings();
  if (run.failsOnException && !halt && troubles[0]?.startsWith(EXCEPTION))
    halt = new Halt("postcondition", troubles.shift()!);

  const isJudged = (p !== null || checks) && !settled.storedSnapshots;
  const doubts = isShown && !halt && isJudged ? doubtsOf(attempt, { ...settled, view }) : undefined;
  if (run.strict && doubts?.refusal) halt = new Halt("postcondition", doubts.refusal);
  const ok = isShown && !halt;
  const outcome = !ok ? "unmet" : !isJudged || doubts?.lacksCue ? "unverified" : at.try > 1 ? "flaky" : "passed";

  const warnings = [...settled.warnings, ...(doubts?.warnings ?? []), ...troubles];
  if (ok && p === null && !checks && !blind) warnings.push("This step has no cue and no check to verify it.");
  const name = `step-${at.step}-try-${at.try}`;
  log?.write({
    event: "verify",
    ...at,
    done: step.done,
    p,
    ok,
    cues: await statesWithDiffs(log, step.cues, view, name),
    screen: view.screen,
    shot: await log.shoot(name, view),
    tree: view.outline(),
    warnings,
    outcome,
    weak: doubts?.weakness,
    ms: Math.round(clock.now() - attempt.since),
    captured: Object.keys(captured).length > 0 ? captured : undefined,
    usage: spent(),
  });
  return { view, p, halt, outcome: outcome === "passed" && doubts?.isFoundDone ? "found-done" : outcome };
}

/** Each pattern's first group, or its whole match. Text that is a secret, however misread, is masked from now on. */
function capture(patterns: Record<string, RegExp>, view: View): Record<string, string> {
  const found = Object.entries(patterns).flatMap(([name, pattern]) => {
    const match = findCue(view.reading.lines, pattern).next().value;
    if (!match) return [];
    view.hideIfSecret(match.captured!, match.words);
    return [[name, match.captured!] as const];
  });
  return Object.fromEntries(found);
}
