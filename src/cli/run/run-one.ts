import path from "node:path";
import { clock, seconds } from "../../clock.js";
import type { Hooks } from "../../dsl/journey.js";
import { explanationOf } from "../../errors.js";
import { Halt } from "../../halt.js";
import { traceOf, traceVariables } from "../../log/trace.js";
import { askGit } from "../../process/git.js";
import { runJourney } from "../../runner/journey.js";
import type { Reader } from "../../screen/types.js";
import type { RunFlags } from "./command.js";
import { desktopFor } from "./desktops.js";
import type { Interrupts } from "./interrupts.js";
import type { Job, News } from "./job.js";
import { headerOf, openLog } from "./logs.js";
import type { Plan } from "./plan.js";
import { RunRecorder } from "./recording.js";
import { rerunOf } from "./rerun.js";
import { runLog } from "./run-log.js";
import { replaceSavedHome } from "./saved-home.js";

export interface Wiring {
  flags: RunFlags;
  hooks: Hooks;
  reader: Reader;
  interrupts: Interrupts;
  tell: (news: News) => void;
}

/** Wires a journey to a real desktop, judge and log, and runs it. */
export async function runOne(job: Job, plan: Plan, { flags, hooks, reader, interrupts, tell }: Wiring): Promise<void> {
  const { journey, secrets, pictures, judge } = plan;
  const dir = path.dirname(job.file);
  const commit = await askGit(dir, "rev-parse", "--verify", "HEAD");
  const writer = openLog(job, flags, tell, secrets.mask);
  const desktop = desktopFor(flags, {
    app: journey.app,
    seedHome: job.seedHome,
    onAppOutput(output) {
      for (const stream of ["stdout", "stderr"] as const) {
        if (output[stream]) writer.attach(`app.${stream}.log`, secrets.maskOutput(output[stream]));
      }
    },
  });
  const there = desktop.around?.(hooks) ?? hooks;
  const header = {
    ...headerOf(job),
    places: journey.steps.map(({ place }) => place ?? null),
    tags: journey.tags,
    lock: flags.frozen ? ("frozen" as const) : flags.lock ? ("lock" as const) : undefined,
    traceId: traceOf(writer.run).traceId,
    commit,
    cwd: process.cwd(),
    command: journey.app?.command?.slice(),
    postconditions: journey.steps.map(({ done }) => done),
    ...rerunOf(flags),
  };

  const limitMs = journey.timeoutMs ?? flags.timeout;
  const overdue = new AbortController();
  const expire = (): void => overdue.abort(new Halt("timeout", `The journey took more than its ${seconds(limitMs!)}.`));
  const timer = limitMs ? setTimeout(expire, limitMs) : undefined;
  try {
    await runJourney(header, journey, {
      ...{ desktop, reader, judge, clock, log: runLog(writer), secrets, pictures, dir },
      hooks: {
        setup: async (ctx) => ({ ...traceVariables(writer.run), ...job.env, ...(await hooks.setup(ctx)) }),
        check: (step, ctx) => there.check(step, ctx),
        teardown: (ctx) => there.teardown(ctx),
      },
      recorder: flags.record || flags.recordFailures ? new RunRecorder(desktop, writer, !flags.record) : undefined,
      signal: AbortSignal.any([interrupts.first, overdue.signal]),
      impatience: interrupts.second,
      fromStep: flags.fromStep || 1,
      strict: flags.strict ?? false,
      async afterSteps() {
        plan.saveLock?.();
        if (job.saveHome) await replaceSavedHome(job.saveHome, (draft) => desktop.saveHome(draft));
      },
    });
  } catch (error) {
    tell({ kind: "abandoned", cause: explanationOf(error) });
  } finally {
    clearTimeout(timer);
  }
  if (desktop.keptDisplay) tell({ kind: "kept", display: desktop.keptDisplay });
}
