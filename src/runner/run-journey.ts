import { clock } from "../base/clock.js";
import { AppExit, STATUS_OF, asHalt, type Halt } from "../base/halt.js";
import { noUsage } from "../judge/judge.js";
import type { NewEvent, Status } from "../log/events.js";
import { JourneyRun, type JourneyParts } from "./journey-run.js";
import type { Journey } from "./journey.js";
import { logHalt } from "./log-halt.js";
import type { Log } from "./log.js";
import type { Run } from "./run.js";
import type { StepResult } from "./step.js";

/** How long `NEVER` is watched for after the last step. An error often follows the success that it takes back. */
const AFTERMATH_MS = 1000;

/** The fields of the `start` event that only the caller knows. */
export type Header = Omit<Extract<NewEvent, { event: "start" }>, "event" | "steps" | "judge">;

/** Records the screen. Whatever goes wrong with that is a warning, never a verdict. */
export interface Recorder {
  start(): Promise<void>;
  /** Ends the recording, and removes it. */
  discard(): void;
  /** Gives its warnings. */
  stop(status: Status): Promise<string[]>;
}

export interface RunParts extends Omit<JourneyParts, "runDir"> {
  log: Log;
  recorder?: Recorder;
  /** Is called after the last step of a run that has not halted, while the desktop is up. */
  onPassed?: () => Promise<void>;
}

/** How far a journey got. */
interface Progress {
  /** The step that it ended in. */
  number: number;
  outcomes: StepResult["outcome"][];
  last?: StepResult;
  halt?: Halt;
}

/** Runs a journey from its `start` event to its `end`, and closes its session. It throws only if the log cannot be written. */
export async function runJourney(header: Header, journey: Journey, parts: RunParts): Promise<Status> {
  const { session, log, judge, recorder } = parts;
  const journeyRun = new JourneyRun(journey, { ...parts, runDir: log.runDir });
  const since = clock.now();
  let secretShown: true | undefined;
  session.listeners.add({
    onView(view) {
      if (!session.secrets.hasAny || view.concealed.boxes.length === 0) return;
      secretShown = true;
      recorder?.discard();
    },
  });

  let status: Status = "broken";
  const warnings: string[] = [];
  try {
    logStart(header, journey, parts);
    const progress = await runSteps(journeyRun, journey, parts);
    const halt = await finish(journeyRun, log, progress, warnings);
    const isEmpty = !progress.halt && provesNothing(progress.outcomes, parts);
    if (isEmpty) warnings.unshift("Every step was skipped or already done, so the run proves nothing.");
    const isVerified = !judge.blind && !isEmpty && !progress.outcomes.includes("unverified");
    status = halt ? STATUS_OF[halt.reason] : isVerified ? "passed" : "unverified";
  } finally {
    warnings.push(...((await recorder?.stop(status)) ?? []));
    await session.close();
  }
  const ms = Math.round(clock.now() - since);
  log.write({ event: "end", status, ms, usage: judge.usage ?? noUsage(), warnings, secretShown });
  return status;
}

function logStart(header: Header, { steps }: Journey, { log, judge, session, fromStep }: RunParts): void {
  const isFresh = fromStep > 1 && !session.attached;
  log.write({
    event: "start",
    ...header,
    steps: steps.length,
    judge: judge.name,
    goals: steps.map(({ goal }) => goal),
    fromStep,
    warnings: isFresh
      ? [`Starting at step ${fromStep} on a fresh desktop: the earlier steps' state is not there.`]
      : [],
  });
}

async function runSteps(journeyRun: JourneyRun, { steps }: Journey, parts: RunParts): Promise<Progress> {
  const { session, fromStep } = parts;
  const progress: Progress = { number: fromStep, outcomes: [] };
  try {
    const env = await journeyRun.setUp();
    const recording = parts.recorder?.start();
    await journeyRun.launch(env);
    await recording;
    for (let number = fromStep; number <= steps.length; number++) {
      progress.number = number;
      progress.last = await journeyRun.step(number);
      if (progress.last.halt) throw progress.last.halt;
      progress.outcomes.push(progress.last.outcome);
      session.signal.throwIfAborted();
    }
    await watchAftermath(journeyRun.run);
    await parts.onPassed?.();
  } catch (error) {
    progress.halt = asHalt(session.causeOf(error));
  }
  return progress;
}

/** After the last step. Throws if a text of `NEVER` has shown. */
export async function watchAftermath({ session, never }: Run): Promise<void> {
  if (never.length > 0) await clock.sleep(AFTERMATH_MS, session.signal);
  await session.forbid([]);
}

/** Logs the halt, if any, and runs TEARDOWN. Gives the run's halt, which may come only now. */
async function finish(
  journeyRun: JourneyRun,
  log: Log,
  { number, last, halt }: Progress,
  warnings: string[],
): Promise<Halt | undefined> {
  const { run } = journeyRun;
  const { session } = run;
  let failure: Halt | undefined;
  try {
    if (halt) await logHalt(run, log, halt, number, last);
  } finally {
    session.allowAll();
    failure = await journeyRun.tearDown();
  }
  const exit = !halt && session.failure instanceof AppExit ? session.failure : undefined;
  // TEARDOWN may itself have asked the app to quit.
  if (exit && !exit.isCrash) warnings.push(`After the last step: ${session.secrets.maskOutput(exit.message)}`);
  for (const late of [exit?.isCrash ? exit : undefined, failure].filter((each) => each !== undefined)) {
    if (halt) warnings.push(session.secrets.maskOutput(late.message));
    else await logHalt(run, log, late, number, last);
    halt ??= late;
  }
  // The halt of an app that has exited quotes its stderr.
  if (session.homes && halt?.reason !== "app-exited")
    warnings.push(...(await session.stderrWarnings().catch(() => [])));
  return halt;
}

/** No step was carried out. A lone step may be done by the run that this one goes on from, as on a resume. */
function provesNothing(outcomes: readonly StepResult["outcome"][], { fromStep, strict }: RunParts): boolean {
  if (outcomes.join() === "found-done") return strict && fromStep === 1;
  return outcomes.every((outcome) => outcome === "skipped" || outcome === "found-done");
}
