import { withCaptured } from "../dsl/captures.js";
import type { NeverCue } from "../dsl/cues.js";
import type { JourneyStep } from "../dsl/journey.js";
import { isNever } from "../dsl/parts.js";
import { Halt, type HaltReason } from "../halt.js";
import { act } from "./act.js";
import type { Attempt } from "./attempt.js";
import { whatFailed, whyUnmet } from "./explain.js";
import { pick } from "./pick.js";
import type { Run } from "./run.js";
import { settle } from "./settle.js";
import { updateSnapshots } from "./snapshots.js";
import { hasActed, lookToPick, offered } from "./table.js";
import { verify, type Outcome } from "./verify.js";
import type { View } from "./view.js";

/** The halts that mean only that a step could not be met. An optional step is skipped in their place. */
const CANNOT_BE_MET: HaltReason[] = ["abstain", "low-confidence", "target-not-found"];

/** Runs one step to its end, or throws a `Halt`. */
export async function runStep(run: Run, written: JourneyStep, number: number): Promise<Outcome | "skipped"> {
  const since = run.clock.now();
  const step = withCaptured(written, (name) => capturedText(run, name));
  [run.cues, run.latest.p] = [step.cues, null];
  run.popups.beginStep(number);
  run.desktop.exitExpected = step.exits;
  const first = { step, written, at: { step: number, try: 1 }, tried: [], failures: [], since };
  const result = await tryStep(run, first).catch((error: unknown) => {
    if (error instanceof Halt && CANNOT_BE_MET.includes(error.reason)) return error;
    throw error;
  });
  if (!(result instanceof Halt)) return result;
  if (!step.optional) throw result;
  await run.lookout.watchFor(run.never);
  const detail = run.secrets.maskOutput(result.message);
  run.log.write({ event: "skip", step: number, detail, ms: Math.round(run.clock.now() - since) });
  return "skipped";
}

/** The loop. Gives a `Halt`, unthrown, for a step that could not be met. */
async function tryStep(run: Run, first: Attempt): Promise<Outcome | Halt> {
  const { step } = first;
  for (let attempt = first; ; attempt = { ...attempt, at: { ...attempt.at, try: attempt.at.try + 1 } }) {
    const before = await lookToPick(run, step, attempt === first);
    const needless = step.optional && attempt === first && whyNeedless(run, step, before);
    if (needless) return new Halt("postcondition", needless);

    const row = await pick(run, attempt, before);
    if (attempt === first) await run.lookout.watchFor(forbiddenIn(run, step));
    const sent = await act(run, attempt, row);
    attempt.tried.push(row.id);
    const settled = await updateSnapshots(run, step.cues, await settle(run, attempt, row, before, sent));
    const outcome = await verify(run, attempt, { ...settled, warnings: [...sent.warnings, ...settled.warnings] });

    if (outcome !== "unmet") return outcome;
    if (attempt.at.try === step.tries) return new Halt("postcondition", await whyUnmet(run, attempt, settled));
    attempt.failures.push(whatFailed(attempt, before, settled.view));
  }
}

/** Why an optional step has nothing to do. */
function whyNeedless(run: Run, step: JourneyStep, view: View): string | undefined {
  if (step.cands.length === 0) return undefined;
  if (!view.holds(step.cues)) return offered(step, view, []).length === 0 ? "No candidate's `when` held." : undefined;
  const hasMoreToDo = step.hasCheck || Object.keys(step.capture).length > 0;
  return hasActed(run) && !hasMoreToDo ? "Its cues held already." : undefined;
}

function forbiddenIn({ judge, never }: Run, { cues, role }: JourneyStep): NeverCue[] {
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
