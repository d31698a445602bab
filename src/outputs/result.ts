import type { EventOf, Status } from "../log/events.js";
import { statusOf, type Suite, type Summary } from "./summary.js";

/** One run, as `--json` prints it. */
export interface RunResult {
  stepfile: string;
  status: Status;
  /** The path of its log. */
  log: string;
  halt?: EventOf<"halt">;
  /** How many of its steps proved little. */
  weak?: number;
  /** A desktop that is still up. */
  display?: string;
}

/** What `--json` prints. */
export interface SuiteResult {
  /** The worst of the runs'. */
  status: Status;
  runs: RunResult[];
  /** What is wrong with the suite as a whole. */
  faults?: string[];
  /** The runs that were left out after `bail` or an abort. */
  notRun?: string[];
}

export function resultOf<Run extends Summary>(suite: Suite<Run>, more?: (run: Run) => object): SuiteResult {
  const runs = suite.runs.map((run) => ({
    stepfile: run.stepfile,
    status: run.status,
    log: run.log,
    ...(run.halt && { halt: run.halt }),
    ...(run.weak > 0 && { weak: run.weak }),
    ...more?.(run),
  }));
  const { faults, notRun } = suite;
  return { status: statusOf(suite), runs, ...(faults.length > 0 && { faults }), ...(notRun.length > 0 && { notRun }) };
}
