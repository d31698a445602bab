import type { App, Cand, Context, Step } from "./steps.js";

/** Where a step was written. */
export interface Place {
  file: string;
  line: number;
}

/** A validated step, with its defaults. Its `check` stays in the step file's own process. */
export interface JourneyStep extends Required<Omit<Step, "check" | "cands">> {
  cands: Required<Cand>[];
  hasCheck: boolean;
  place?: Place;
}

/** A validated `APP`, with its defaults and an absolute `cwd`. */
export type JourneyApp = App & Required<Pick<App, "env" | "cwd" | "startMs">>;

/** A step file as plain data. */
export interface Journey {
  app?: JourneyApp;
  steps: JourneyStep[];
  popups: Required<Cand>[];
  tags: string[];
  timeoutMs?: number;
}

/** The step file's own code. Each call rejects if that code throws. */
export interface Hooks {
  /** Gives the environment variables that `SETUP` set, so that the app inherits them. */
  setup(ctx: Context): Promise<Record<string, string>>;
  teardown(ctx: Context): Promise<void>;
  /** Gives `true`, or words that say what the check did instead. Steps count from 1. */
  check(step: number, ctx: Context): Promise<true | string>;
}
