import type { LogEvent } from "../log/events.js";
import type { Suite, Summary } from "../outputs/summary.js";

/** What a run tells as it goes. */
export type RunUpdate =
  | { kind: "event"; event: LogEvent; log: string }
  | { kind: "output"; line: string }
  | { kind: "abandoned"; cause: string }
  | { kind: "kept"; display: string };

export interface FinishedRun extends Summary {
  /** A desktop that is still up. */
  display?: string;
}

/** Follows one run. */
export interface RunReporter {
  update(update: RunUpdate): void;
  end?(run: FinishedRun): void;
}

/** Is told what a suite does, as it does it. The suite itself prints nothing. */
export interface Reporter {
  /** A line that belongs to no run, such as what a step file printed as it loaded. */
  notice?(line: string): void;
  /** `inParallel`: other runs may be under way too. */
  beginRun(inParallel: boolean): RunReporter;
  /** Only for runs in parallel. */
  progress?(done: number, total: number): void;
  /** No more runs will begin, though a folder's TEARDOWN may be still to come. */
  finish?(): void;
  /** Is called by the API's `run`, once all has ended. */
  end?(suite: Suite<FinishedRun>): void;
}
