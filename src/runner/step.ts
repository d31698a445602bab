import { clock } from "../base/clock.js";
import { Halt, asHalt, type HaltReason } from "../base/halt.js";
import { isNever, type TaggedCue } from "../evidence/cues/kinds.js";
import type { View } from "../evidence/view.js";
import { act } from "./act.js";
import type { Attempt } from "./attempt.js";
import { whatFailed, whyUnmet } from "./explain.js";
import { withCaptured, type JourneyStep } from "./journey.js";
import { pick } from "./pick.js";
import type { Run } from "./run.js";
import { settle } from "./settle.js";
import { updateSnapshots } from "./snapshots.js";
import { hasActed, lookToPick, offered } from "./table.js";
import { verify, type Outcome } from "./verify.js";

/** The halts that mean only that a step could not be met. An optional step is skipped in their place. */
const CANNOT_BE_MET: HaltReason[] = ["abstain", "low-confidence", "target-not-found"];

/** How a step ended. */
export interface StepResult {
  /** `unmet` comes with a halt. */
  outcome: Outcome | "skipped";
  halt?: Halt;
  /** With captured text filled in. */
  cues: readonly TaggedCue[];
  /** The judge's last score. */
  p: number | null;
  /** The view that it was judged by, if it ended on a verdict. */
  view?: View;
}

/** Runs one step to its end. A halt of the step is returned. Only one that comes before or after it is thrown. */
export async function runStep(run: Run, written: JourneyStep, number: number): Promise<StepResult> {
  const { session } = run;
  const since = clock.now();
  const step = withCaptured(written, (name) => capturedText(run, name));
  run.popups?.beginStep(number);
  session.expectExit(step.exits || Boolean(run.mayExit));
  const first = { step, written, at: { step: number, try: 1 }, tried: [], failures: [], since };
  const { couldNotBeMet, ...tried } = await tryStep(run, first);
  if (!step.optional || !couldNotBeMet) return { ...tried, cues: step.cues };
  await session.forbid(run.never);
  const detail = session.secrets.maskOutput(tried.halt!.message);
  run.log?.write({ event: "skip", step: number, detail, ms: Math.round(clock.now() - since) });
  return { outcome: "skipped", cues: step.cues, p: tried.p };
}

/** The loop: read, pick, act, score. */
async function tryStep(run: Run, first: Attempt): Promise<Omit<StepResult, "cues"> & { couldNotBeMet?: boolean }> {
  const { step } = first;
  let p: number | null = null;
  try {
    for (let attempt = first; ; attempt = { ...attempt, at: { ...attempt.at, try: attempt.at.try + 1 } }) {
      const before = await lookToPick(run, step, attempt === first);
      const needless = step.optional && attempt === first && whyNeedless(run, step, before);
      if (needless) return { outcome: "unmet", p, halt: new Halt("postcondition", needless), couldNotBeMet: true };

      const cand = await pick(run, attempt, before);
      await run.follower?.beforeAct(attempt, cand, before);
      if (attempt === first) await run.session.forbid(forbiddenIn(run, step));
      const sent = await act(run, attempt, cand, before);
      attempt.tried.push(cand.id);
      const settled = await updateSnapshots(run, step.cues, await settle(run, attempt, cand, before, sent));
      await run.follower?.afterAct(attempt, settled.view);
      const verified = await verify(run, attempt, { ...settled, warnings: [...sent.warnings, ...settled.warnings] });

      if (verified.outcome !== "unmet" || verified.halt) return verified;
      p = verified.p;
      if (attempt.at.try === step.tries) {
        const halt = new Halt("postcondition", await whyUnmet(run, attempt, settled, p));
        return { ...verified, halt, couldNotBeMet: true };
      }
      attempt.failures.push(whatFailed(attempt, before, settled.view));
    }
  } catch (error) {
    const halt = asHalt(run.session.causeOf(error));
    return { outcome: "unmet", p, halt, couldNotBeMet: CANNOT_BE_MET.includes(halt.reason) };
  }
}

/** Why an optional step has nothing to do. */
function whyNeedless(run: Run, step: JourneyStep, view: View): string | undefined {
  if (step.cands.length === 0) return undefined;
  if (!view.holds(step.cues)) return offered(step, view, []).length === 0 ? "No candidate's `when` held." : undefined;
  const hasMoreToDo = step.hasCheck || Object.keys(step.capture).length > 0;
  return hasActed(run) && !hasMoreToDo ? "Its cues held already." : undefined;
}

function forbiddenIn({ judge, never }: Run, { cues, role }: JourneyStep): TaggedCue[] {
  return judge.blind ? [] : [...never, ...cues.filter(isNever), ...(role?.forbids ?? [])];
}

function capturedText({ ctx }: Run, name: string): string {
  const text = Object.hasOwn(ctx.captured, name) ? ctx.captured[name] : undefined;
  if (text === undefined)
    throw new Halt("setup", `"${name}" was not captured in this run: its step was left out or skipped.`);
  if (text.trim() === "")
    throw new Halt("setup", `"${name}" was captured as no text at all. Check its pattern's group.`);
  return text;
}
