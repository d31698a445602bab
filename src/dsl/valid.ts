import { App, Cand, Step, type Context } from "./steps.js";

/** Where a step was written. */
export interface SourceLine {
  file: string;
  line: number;
}

export type ValidCand = Required<Cand>;

/** A step as it was written, validated and with its defaults. Its `check` stays in the step file's own process. */
export interface ValidStep extends Required<Omit<Step, "check" | "cands">> {
  cands: ValidCand[];
  hasCheck: boolean;
  place?: SourceLine;
}

/** A validated `APP`, with its defaults and a `cwd` that is absolute or starts with `~`. */
export type JourneyApp = App & Required<Pick<App, "env" | "cwd" | "startMs">> & { url?: string };

/** Whether cuestep can start the app afresh, with no desktop to attach to. */
export function canStart(app: JourneyApp | undefined): boolean {
  return Boolean(app?.command ?? app?.url);
}

/** The step file's own code. Each call rejects if that code throws. */
export interface Hooks {
  /** Gives the environment variables that `SETUP` set, so that the app inherits them. */
  setup(ctx: Context): Promise<Record<string, string>>;
  teardown(ctx: Context): Promise<void>;
  /** Gives `true`, or words that say what the check did instead. Steps count from 1. */
  check(step: number, ctx: Context): Promise<true | string>;
}

/** The `window` of an app that names none. */
export const ANY_WINDOW = /^/;
