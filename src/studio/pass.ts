import { clock } from "../base/clock.js";
import { STATUS_OF, asHalt, type Halt } from "../base/halt.js";
import { portablePath } from "../base/paths.js";
import { noUsage } from "../judge/judge.js";
import type { Status } from "../log/events.js";
import type { LogWriter } from "../log/writer.js";
import { picturesOf } from "../runner/journey.js";
import { logHalt } from "../runner/log-halt.js";
import { JourneyPopups } from "../runner/popups.js";
import { watchAftermath } from "../runner/run-journey.js";
import { runStep, type StepResult } from "../runner/step.js";
import { headerOf, openLog } from "../suite/logs.js";
import { plan } from "../suite/plan.js";
import { rerunOf } from "../suite/rerun.js";
import { runLog } from "../suite/run-log.js";
import type { Settings } from "../suite/settings.js";
import type { LiveApp } from "./live-app.js";
import type { Loaded } from "./loaded.js";

/** Some steps in a row, with a log of their own. Steps count from 1. */
export interface Pass {
  file: string;
  loaded: Loaded;
  from: number;
  /** Nothing has been done to the app since it started. */
  isFresh: boolean;
  /** Is told of each step that has ended, and says whether to go on. */
  afterStep(number: number, log: string, halt?: Halt): boolean;
}

/** Runs a pass on an app that is up, by the rules of any run, and leaves it up. */
export async function runPass(
  { session, journeyRun: { run } }: LiveApp,
  pass: Pass,
  settings: Settings,
): Promise<{ status: Status; halt?: Halt }> {
  const { file, loaded, from } = pass;
  const { journey, host, line } = loaded;
  // As in a run, a sentence has one meaning, and needs no model.
  const flags =
    line === undefined ? settings.flags : { ...settings.flags, judge: "cues" as const, judgeModel: undefined };
  const { judge } = await plan(file, journey, { ...settings, flags });
  await session.pictures.load(picturesOf(journey));
  const request = { file, name: portablePath(file), line, env: {} };
  const writer = openLog(request, flags, () => undefined, session.secrets.mask);
  const log = runLog(writer);
  Object.assign(run, { judge, log, never: journey.never, popups: new JourneyPopups(journey.popups, session, log) });
  run.ctx.runDir = writer.runDir;
  run.check = async (step, ctx) => {
    await session.homes!.fetch?.("app");
    return host.check(step, ctx);
  };
  session.dismissPopups(run.popups);
  logStart(writer, pass, judge.name, { ...headerOf(request), role: undefined, ...rerunOf(flags) });

  const since = clock.now();
  const results: StepResult[] = [];
  let number = from;
  let halt: Halt | undefined;
  for (; ; number++) {
    try {
      results.push(await runStep(run, journey.steps[number - 1]!, number));
      halt = results.at(-1)!.halt;
      if (!halt && number === journey.steps.length) await watchAftermath(run);
    } catch (error) {
      halt = asHalt(session.causeOf(error));
    }
    if (halt) await logHalt(run, log, halt, number, results.at(-1));
    if (!pass.afterStep(number, writer.file, halt) || halt || number === journey.steps.length) break;
  }
  session.allowAll();
  session.dismissPopups(undefined);

  const isWhole = pass.isFresh && number === journey.steps.length;
  const isProved = results.some(({ outcome }) => outcome === "passed" || outcome === "flaky");
  const isVerified = isWhole && isProved && results.every(({ outcome }) => outcome !== "unverified");
  const status = halt ? STATUS_OF[halt.reason] : isVerified ? "passed" : "unverified";
  const warnings = isWhole
    ? []
    : [`The studio ran steps ${from} to ${number}, which is no whole run from a fresh start.`];
  log.write({ event: "end", status, ms: Math.round(clock.now() - since), usage: judge.usage ?? noUsage(), warnings });
  return { status, halt };
}

function logStart(
  writer: LogWriter,
  { loaded: { journey }, from }: Pass,
  judge: string,
  header: ReturnType<typeof headerOf>,
): void {
  const { steps, app } = journey;
  writer.write({
    event: "start",
    ...header,
    ...{ judge, fromStep: from, steps: steps.length, cwd: process.cwd(), command: app?.command?.slice() },
    goals: steps.map(({ goal }) => goal),
    places: steps.map(({ place }) => place ?? null),
    postconditions: steps.map(({ done }) => done),
  });
}
