import { UsageError, messageOf } from "../base/errors.js";
import { Halt } from "../base/halt.js";
import { writeOutput } from "../base/write-output.js";
import type { JudgeName } from "../judge/index.js";
import type { LogEvent } from "../log/events.js";
import { junit } from "../outputs/junit.js";
import { resultOf, type SuiteResult } from "../outputs/result.js";
import type { Reporter } from "../suite/reporter.js";
import { runSuite } from "../suite/run-suite.js";
import { CONFLICTS, DEFAULT_FLAGS, type RunFlags, type Settings } from "../suite/settings.js";
import type { CommonOptions } from "./common.js";
import { RUN_OPTIONS, asInterrupt, parseOptions, secretVariablesWith } from "./options.js";

/** Milliseconds, or a text with a unit, such as "90s". */
type Time = number | string;

/** The flags of `cuestep run`, in camel case. */
export interface RunOptions extends CommonOptions {
  /** Default: "jev" if `TYPESAFE_API_KEY` is set, else "cues". */
  judge?: JudgeName;
  /** The model that the "openai" or the "jev" judge asks. */
  judgeModel?: string;
  mock?: boolean;
  /** The longest wait for one answer. Default: "25s". */
  judgeTimeout?: Time;
  /** Replay the judge's stored answers, and store new ones. */
  lock?: boolean;
  /** Replay them, and halt where there is none. */
  frozen?: boolean;
  updateSnapshots?: boolean;
  /** Start at this step, counted from 1. */
  fromStep?: number;
  /** Leave the desktop up. The result then has its `display`. */
  keep?: boolean;
  /** Copy the app's home to this folder after the last step. */
  saveHome?: string;
  /** Only journeys with one of these tags. */
  tag?: string | string[];
  /** Only journeys whose path or tags match. */
  grep?: string | RegExp;
  grepInvert?: string | RegExp;
  /** Journeys at once, each on its own desktop. Default: 1. */
  workers?: number;
  /** This machine's share, such as "2/4". */
  shard?: string | { index: number; count: number };
  repeat?: number;
  /** Start no more runs after one is failed or broken. */
  bail?: boolean;
  /** The time limit of each journey. */
  timeout?: Time;
  /** Where logs and screenshots go. Default: "runs". */
  runsDir?: string;
  record?: boolean;
  recordFailures?: boolean;
  /** Send each halt to Sentry. */
  sentryDsn?: string;
  /** Write a JUnit file here. */
  junit?: string;
  /** Gives up on TEARDOWN too, as a second Ctrl-C does. */
  forceQuitSignal?: AbortSignal;
  /** Is given each event as it is logged, with the path of its log. */
  onEvent?: (event: LogEvent, log: string) => void;
  /** @internal The command line's own view of the runs. */
  reporter?: Reporter;
}

/**
 * Runs journeys as `cuestep run` does, and gives what `--json` prints. A run that halts or is aborted is a result.
 * It rejects, with a `UsageError`, where the command would exit 2.
 * @example const { status, runs } = await run(["steps"], { workers: 2 });
 */
export async function run(
  journeys: string | readonly string[] = "steps",
  options: RunOptions = {},
): Promise<SuiteResult> {
  const names = [journeys].flat();
  if (names.length === 0 || names.some((name) => typeof name !== "string"))
    throw new UsageError('run() takes a journey, or a list of them, such as ["steps"]. Its options come second.');
  const settings = settingsOf(options);
  const stop = asInterrupt(options.signal);
  const forceQuit = asInterrupt(options.forceQuitSignal);
  const listenerFailed = new AbortController();
  const errors: unknown[] = [];
  const onEvent = (event: LogEvent, log: string): void => {
    try {
      options.onEvent?.(event, log);
    } catch (error) {
      errors.push(error);
      listenerFailed.abort(new Halt("interrupted", `onEvent threw: ${messageOf(error)}`));
    }
  };
  try {
    const signal = AbortSignal.any([stop.signal, listenerFailed.signal]);
    const reporter = withEvents(options.reporter, onEvent);
    const suite = await runSuite(names, settings, { signal, forceQuitSignal: forceQuit.signal }, reporter);
    reporter.end?.(suite);
    if (settings.flags.junit !== undefined) writeOutput(settings.flags.junit, junit(suite, settings.flags.strict));
    if (errors.length > 0) throw errors[0];
    return resultOf(suite, ({ display }) => (display ? { display } : {}));
  } finally {
    stop.release();
    forceQuit.release();
  }
}

function settingsOf(options: RunOptions): Settings {
  const { secrets, ...parsed } = parseOptions("run", RUN_OPTIONS, options);
  // The flags go to worker processes, so they must be plain data.
  for (const key of ["signal", "forceQuitSignal", "onEvent", "reporter"] as const) delete parsed[key];
  const flags: RunFlags = { ...DEFAULT_FLAGS, ...parsed };
  for (const [name, others] of Object.entries(CONFLICTS)) {
    const other = flags[name as keyof RunFlags] && others.find((each) => flags[each]);
    if (other) throw new UsageError(`run() cannot be given both ${name} and ${other}.`);
  }
  return { flags, secretVariables: secretVariablesWith(secrets) };
}

function withEvents(reporter: Reporter | undefined, onEvent: (event: LogEvent, log: string) => void): Reporter {
  return {
    ...reporter,
    beginRun(inParallel) {
      const own = reporter?.beginRun(inParallel);
      return {
        update(update) {
          own?.update(update);
          if (update.kind === "event") onEvent(update.event, update.log);
        },
        end: (finished) => own?.end?.(finished),
      };
    },
  };
}
