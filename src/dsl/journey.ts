import type { Cue, NeverCue } from "./cues.js";
import type { App, Cand, Context, Step } from "./steps.js";

/** Where a step was written. */
export interface Place {
  file: string;
  line: number;
}

/**
 * What a step is in a plain-language journey, where an action and its postcondition are separate sentences. The one
 * that acts also watches for what the next ones expect, and they are judged from the frame that ended its wait.
 */
export type Role = { /** The `never()` cues of later sentences that are in force already. */ forbids: NeverCue[] } & (
  | {
      kind: "acts";
      /** The cues of each sentence that follows it directly, and the longest wait for them. */
      leadsTo: Cue[][];
      waitMs: number;
      /** Some later sentence expects something. If none does, this one proves nothing. */
      isVouchedFor: boolean;
    }
  | {
      kind: "expects";
      /** It is the last sentence about the actions before it, and none of those is a check or says that a text stays. */
      needsEffect: boolean;
    }
);

/** A validated step, with its defaults. Its `check` stays in the step file's own process. */
export interface JourneyStep extends Required<Omit<Step, "check" | "cands">> {
  cands: Required<Cand>[];
  hasCheck: boolean;
  place?: Place;
  role?: Role;
}

/** A validated `APP`, with its defaults and an absolute `cwd`. */
export type JourneyApp = App & Required<Pick<App, "env" | "cwd" | "startMs">>;

/** A step file as plain data. */
export interface Journey {
  app?: JourneyApp;
  steps: JourneyStep[];
  popups: Required<Cand>[];
  /** Text that must not show at any time. */
  never: NeverCue[];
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
