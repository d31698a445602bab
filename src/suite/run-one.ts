import path from "node:path";
import { seconds } from "../base/clock.js";
import { explanationOf } from "../base/errors.js";
import { Halt } from "../base/halt.js";
import { plainUrl } from "../base/urls.js";
import type { PageListener } from "../desktop/page.js";
import { desktopFor, type DesktopNeeds, type SpareDisplays } from "../desktop/registry.js";
import type { Reader } from "../evidence/types.js";
import type { StepHost } from "../journeys/host/step-host.js";
import { traceOf, traceVariables } from "../log/trace.js";
import { askGit } from "../process/git.js";
import type { StepFollower } from "../runner/follower.js";
import { needsOf } from "../runner/journey.js";
import { runJourney } from "../runner/run-journey.js";
import { AppSession } from "../session/app-session.js";
import type { SessionListener } from "../session/stage.js";
import type { RunRequest } from "./lane.js";
import { headerOf, openLog } from "./logs.js";
import type { Plan } from "./plan.js";
import { RunRecorder } from "./recording.js";
import type { RunUpdate } from "./reporter.js";
import { rerunOf } from "./rerun.js";
import { runLog } from "./run-log.js";
import { replaceSavedHome } from "./saved-home.js";
import type { Interrupts, RunFlags } from "./settings.js";

/** Follows one run of a web journey from the inside. */
export type Follower = StepFollower & SessionListener & PageListener;
export type Follow = (request: RunRequest, plan: Plan) => Follower;

export interface Wiring {
  flags: RunFlags;
  /** Left out for a journey with no code. */
  host?: StepHost;
  reader: Reader;
  spares: SpareDisplays;
  interrupts: Interrupts;
  onUpdate: (update: RunUpdate) => void;
  follower?: Follower;
}

/** Wires a journey to a real desktop, judge and log, and runs it. */
export async function runOne(
  request: RunRequest,
  plan: Plan,
  { flags, host, reader, spares, interrupts, onUpdate, follower }: Wiring,
): Promise<void> {
  const { journey, secrets, pictures, judge } = plan;
  const dir = path.dirname(request.file);
  const commit = askGit(dir, "rev-parse", "--verify", "HEAD");
  const writer = openLog(request, flags, onUpdate, secrets.mask);
  const needs: DesktopNeeds = {
    app: journey.app,
    needs: needsOf(journey),
    secrets: secrets.values,
    seedHome: request.seedHome,
    pageListener: follower,
    onWarning: (text) => onUpdate({ kind: "output", line: `warning: ${text}` }),
    onAppOutput(output) {
      for (const stream of ["stdout", "stderr"] as const) {
        if (output[stream]) writer.attach(`app.${stream}.log`, secrets.maskOutput(output[stream]));
      }
    },
  };
  const desktop = await desktopFor(flags, needs, spares);
  const header = {
    ...headerOf(request),
    places: journey.steps.map(({ place }) => place ?? null),
    tags: journey.tags,
    lock: flags.frozen ? ("frozen" as const) : flags.lock ? ("lock" as const) : undefined,
    traceId: traceOf(writer.run).traceId,
    commit: await commit,
    cwd: process.cwd(),
    command: journey.app?.command?.slice(),
    url: journey.app?.url && plainUrl(journey.app.url),
    postconditions: journey.steps.map(({ done }) => done),
    ...rerunOf(flags),
  };

  const limitMs = journey.timeoutMs ?? flags.timeout;
  const overdue = new AbortController();
  const expire = (): void => overdue.abort(new Halt("timeout", `The journey took more than its ${seconds(limitMs!)}.`));
  const timer = limitMs ? setTimeout(expire, limitMs) : undefined;
  const signal = AbortSignal.any([interrupts.signal, overdue.signal]);
  const isRecorded = flags.record || flags.recordFailures;
  const startMs = journey.app?.startMs;
  const closeRest = async (): Promise<void> => host?.close();
  const session = new AppSession({ desktop, reader, secrets, pictures, signal, startMs, isRecorded, closeRest });
  if (follower) session.listeners.add(follower);
  try {
    await runJourney(header, journey, {
      ...{ session, judge, log: runLog(writer), dir, follower },
      hooks: {
        setup: async (ctx) => ({ ...traceVariables(writer.run), ...request.env, ...(await host?.setup(ctx)) }),
        check: (step, ctx) => host!.check(step, ctx),
        teardown: async (ctx) => host?.teardown(ctx),
      },
      recorder: isRecorded ? new RunRecorder(session, writer, !flags.record) : undefined,
      forceQuitSignal: interrupts.forceQuitSignal,
      fromStep: flags.fromStep ?? 1,
      strict: flags.strict ?? false,
      async onPassed() {
        plan.saveLock?.();
        if (request.saveHome) await replaceSavedHome(request.saveHome, (draft) => session.saveHome(draft));
      },
    });
  } catch (error) {
    onUpdate({ kind: "abandoned", cause: explanationOf(error) });
  } finally {
    clearTimeout(timer);
  }
  if (desktop.keptDisplay) onUpdate({ kind: "kept", display: desktop.keptDisplay });
}
