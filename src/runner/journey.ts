import { abortable, seconds, within } from "../clock.js";
import type { Journey } from "../dsl/journey.js";
import type { Context } from "../dsl/steps.js";
import { messageOf } from "../errors.js";
import { AppExit, Halt, STATUS_OF, asHalt } from "../halt.js";
import { noUsage } from "../judge/judge.js";
import type { NewEvent, Status } from "../log/events.js";
import { logHalt } from "./log-halt.js";
import { Lookout } from "./lookout.js";
import { Popups } from "./popups.js";
import type { Run, RunParts } from "./run.js";
import { stderrWarnings } from "./stderr.js";
import { runStep } from "./step.js";
import type { Outcome } from "./verify.js";
import { waitUntilDrawn } from "./watch.js";

export const SETUP_LIMIT_MS = 120_000;
export const TEARDOWN_LIMIT_MS = 30_000;
/** How long `NEVER` is watched for after the last step. An error often follows the success that it takes back. */
const AFTERMATH_MS = 1000;

/** The fields of the `start` event that only the caller knows. */
export type Header = Omit<Extract<NewEvent, { event: "start" }>, "event" | "steps" | "judge">;

/** Runs a journey from its `start` event to its `end`. It throws only if the log cannot be written. */
export async function runJourney(header: Header, journey: Journey, parts: RunParts): Promise<Status> {
  const { desktop, clock, log, judge, hooks, secrets, fromStep } = parts;
  const { steps } = journey;
  const lookout = new Lookout(() => run);
  const signal = AbortSignal.any([parts.signal, desktop.signal, lookout.signal]);
  const ctx = { home: "", runDir: log.runDir, dir: parts.dir, captured: {} };
  const popups = new Popups(journey.popups, () => run);
  const never = judge.blind ? [] : journey.never;
  const run: Run = {
    ...parts,
    signal,
    ctx,
    popups,
    never,
    lookout,
    startMs: journey.app?.startMs,
    latest: { p: null },
  };
  const since = clock.now();
  const fresh = fromStep > 1 && !desktop.attached;
  log.write({
    event: "start",
    ...header,
    steps: steps.length,
    judge: judge.name,
    goals: steps.map(({ goal }) => goal),
    fromStep,
    warnings: fresh ? [`Starting at step ${fromStep} on a fresh desktop: the earlier steps' state is not there.`] : [],
  });

  let status: Status = judge.blind ? "unverified" : "passed";
  let number = fromStep;
  let hookCtx: Context | undefined;
  let halt: Halt | undefined;
  const warnings: string[] = [];
  try {
    try {
      const homes = await desktop.open(signal);
      run.ctx.home = homes.app;
      hookCtx = { ...ctx, home: homes.own };
      const env = await runHook("SETUP", hooks.setup(hookCtx), SETUP_LIMIT_MS, signal);
      const recording = parts.recorder?.start(signal);
      // On a desktop that was kept, an earlier run has told of what is there already.
      if (desktop.attached) await stderrWarnings(run);
      await desktop.launch(env, signal);
      await lookout.watchFor(never);
      await waitUntilDrawn(run);
      await recording;
      const outcomes: (Outcome | "skipped")[] = [];
      for (const [index, step] of steps.entries()) {
        if (index + 1 < fromStep) continue;
        number = index + 1;
        outcomes.push(await runStep(run, step, number));
        signal.throwIfAborted();
      }
      if (never.length > 0) await clock.sleep(AFTERMATH_MS, signal);
      await lookout.watchFor([]);
      const isEmpty = provesNothing(outcomes, parts);
      if (isEmpty) warnings.push("Every step was skipped or already done, so the run proves nothing.");
      if (isEmpty || outcomes.includes("unverified")) status = "unverified";
      await parts.afterSteps?.();
    } catch (error) {
      halt = asHalt(signal.aborted ? signal.reason : error);
      await logHalt(run, halt, number);
    } finally {
      lookout.close();
      const teardown = hookCtx && runHook("TEARDOWN", hooks.teardown(hookCtx), TEARDOWN_LIMIT_MS, parts.impatience);
      const failure = await teardown?.catch((error: Halt) => error);
      const exit: unknown = halt ? undefined : desktop.signal.reason;
      // TEARDOWN may itself have asked the app to quit.
      if (exit instanceof AppExit && !exit.isCrash)
        warnings.push(`After the last step: ${secrets.maskOutput(exit.message)}`);
      for (const late of [exit instanceof AppExit && exit.isCrash ? exit : undefined, failure]) {
        if (late && halt) warnings.push(secrets.maskOutput(late.message));
        else if (late) await logHalt(run, (halt = late), number);
      }
      // The halt of an app that has exited quotes its stderr.
      if (hookCtx && halt?.reason !== "app-exited") warnings.push(...(await stderrWarnings(run).catch(() => [])));
    }
  } finally {
    if (halt) status = STATUS_OF[halt.reason];
    warnings.push(...((await parts.recorder?.stop(status)) ?? []));
    await desktop.close();
  }
  const [ms, usage] = [Math.round(clock.now() - since), judge.usage ?? noUsage()];
  log.write({ event: "end", status, ms, usage, warnings, secretShown: run.secretShown });
  return status;
}

/** No step was carried out. A lone step may be done by the run that this one goes on from, as on a resume. */
function provesNothing(outcomes: readonly (Outcome | "skipped")[], { fromStep, strict }: RunParts): boolean {
  if (outcomes.join() === "found-done") return strict && fromStep === 1;
  return outcomes.every((outcome) => outcome === "skipped" || outcome === "found-done");
}

export async function runHook<T>(name: string, work: Promise<T>, limitMs: number, signal: AbortSignal): Promise<T> {
  const explained = work.catch((error: unknown) => {
    throw new Halt("setup", `${name} failed: ${messageOf(error)}`);
  });
  return within(limitMs, abortable(explained, signal), () => {
    throw new Halt("timeout", `${name} did not return in ${seconds(limitMs)}.`);
  });
}
