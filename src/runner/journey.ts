import { abortable, seconds, within } from "../clock.js";
import type { Journey } from "../dsl/journey.js";
import type { Context } from "../dsl/steps.js";
import { messageOf } from "../errors.js";
import { Halt, STATUS_OF } from "../halt.js";
import { noUsage } from "../judge/judge.js";
import type { NewEvent, Status } from "../log/events.js";
import { logHalt } from "./log-halt.js";
import { Popups } from "./popups.js";
import type { Run, RunParts } from "./run.js";
import { runStep } from "./step.js";
import { waitUntilDrawn } from "./watch.js";

export const SETUP_LIMIT_MS = 120_000;
export const TEARDOWN_LIMIT_MS = 30_000;

/** The fields of the `start` event that only the caller knows. */
export type Header = Omit<Extract<NewEvent, { event: "start" }>, "event" | "steps" | "judge">;

/** Runs a journey from its `start` event to its `end`. It throws only if the log cannot be written. */
export async function runJourney(header: Header, journey: Journey, parts: RunParts): Promise<Status> {
  const { desktop, clock, log, judge, hooks, fromStep } = parts;
  const { steps } = journey;
  const signal = AbortSignal.any([parts.signal, desktop.signal]);
  const ctx = { home: "", runDir: log.runDir, dir: parts.dir, captured: {} };
  const popups = new Popups(journey.popups, () => run);
  const run: Run = { ...parts, signal, ctx, popups, startMs: journey.app?.startMs, latest: { p: null } };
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
      await desktop.launch(env, signal);
      await waitUntilDrawn(run);
      await recording;
      for (const [index, step] of steps.entries()) {
        if (index + 1 < fromStep) continue;
        number = index + 1;
        if ((await runStep(run, step, number)) === "unverified") status = "unverified";
        signal.throwIfAborted();
      }
      await parts.afterSteps?.();
    } catch (error) {
      halt = asHalt(signal.aborted ? signal.reason : error);
      await logHalt(run, halt, number);
    } finally {
      const teardown = hookCtx && runHook("TEARDOWN", hooks.teardown(hookCtx), TEARDOWN_LIMIT_MS, parts.impatience);
      await teardown?.catch(async (error: Halt) => {
        if (halt) warnings.push(error.message);
        else await logHalt(run, (halt = error), number);
      });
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

export async function runHook<T>(name: string, work: Promise<T>, limitMs: number, signal: AbortSignal): Promise<T> {
  const explained = work.catch((error: unknown) => {
    throw new Halt("setup", `${name} failed: ${messageOf(error)}`);
  });
  return within(limitMs, abortable(explained, signal), () => {
    throw new Halt("timeout", `${name} did not return in ${seconds(limitMs)}.`);
  });
}

function asHalt(error: unknown): Halt {
  return error instanceof Halt ? error : new Halt("desktop-error", `The run could not go on: ${messageOf(error)}`);
}
