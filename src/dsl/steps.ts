import type { Action } from "./actions.js";
import type { Cue } from "./cues.js";
import { madeBy } from "./extra-arguments.js";

/** What `SETUP`, `TEARDOWN` and `check` are given. */
export interface Context {
  /** The app's home folder. */
  home: string;
  /** The run's folder of screenshots and other artefacts. */
  runDir: string;
  /** The folder of the step file. */
  dir: string;
  /** `DISPLAY`, `XAUTHORITY` and `DBUS_SESSION_BUS_ADDRESS` of the run's desktop, where that is on this machine. */
  env: Record<string, string>;
  /** The text that steps have captured so far, by name. */
  captured: Record<string, string>;
}

/** The type of the `SETUP` and `TEARDOWN` exports. */
export type Hook = (ctx: Context) => void | Promise<void>;

/** How to start the app and know its window. */
export interface App {
  /** The program and its arguments, with no shell. A relative path starts at the step file. May be left out with `--display`. */
  command?: readonly string[];
  /** Part of the window's title, or a RegExp for it. */
  window: string | RegExp;
  /** Variables to add to the app's environment. One that is `undefined` is removed from it. */
  env?: Record<string, string | undefined>;
  /** The app's working folder. `"~"` is its home, and its arguments that start with `./` or `../` then start at the step file. Default: the step file's folder. */
  cwd?: string;
  /** The longest wait for the window, in milliseconds. Default: 30000. */
  startMs?: number;
  /** OCR languages, such as `"fra"` or `"eng+deu"`. Each needs its `@tesseract.js-data/` package. Default: `"eng"`. */
  lang?: string;
  /** What the home folder starts as: a copy of this folder, or of the home that this step file's journey leaves. */
  home?: string;
  /** `false` leaves the app's accessibility tree off. Default: true. */
  tree?: boolean;
  /** `false` leaves a private desktop with no system tray. Default: true. */
  tray?: boolean;
}

/** A web app, which runs in a headless browser. */
export interface WebApp extends Omit<App, "command" | "window" | "tray"> {
  /** The first page: an http or https URL, or the path of an HTML file from the step file, such as `./index.html`. */
  url: string;
  /** Starts the app's server, which is given `PORT`, waited for, and stopped at the end. Left out if it is running. */
  command?: readonly string[];
  /** Part of the first page's title, or a RegExp for it. Default: any title. */
  window?: string | RegExp;
}

/** One row of a step's table: something that the judge may pick. */
export interface Cand {
  /** Unique in its step. `already-done`, `reobserve` and `abstain` are reserved. */
  id: string;
  /** What it does, in words for the judge and for people. */
  does: string;
  /** Carried out in order. */
  actions: readonly Action[];
  /** It is offered only while all of these cues hold. */
  when?: readonly Cue[];
  /** For an action that must not be repeated, such as a submit: a retry looks again instead. */
  once?: boolean;
}

export const LINT_RULES = ["no-way-out", "nothing-to-verify", "phrase-not-a-cue", "plain-secret"] as const;
export type LintRule = (typeof LINT_RULES)[number];

/** A goal, a table of candidates and a postcondition. */
export interface Step {
  /** What to do, in a sentence. */
  goal: string;
  /** The table. With no key for Jev, the first one offered is picked. `[]` makes the step a pure assertion. */
  cands: readonly Cand[];
  /** What the screen shows once the step is done, in a sentence. */
  done: string;
  /** Evidence for `done`. The cues must hold together, in one frame. */
  cues?: readonly Cue[];
  /** The longest wait for the app after an action, in milliseconds. Default: 2000. */
  settleMs?: number;
  /** The postcondition must keep holding this long, or the step halts. Catches a late error. Default: 0. */
  holdMs?: number;
  /** Picks before a halt. Default: 3. */
  tries?: number;
  /** Tests the side effect, outside the UI. Asked once the screen is right, and again for up to `settleMs`. */
  check?: (ctx: Context) => boolean | Promise<boolean>;
  /** The cues are meant to hold before the action too, so the step is not weak for that. Default: false. */
  stays?: boolean;
  /** Skip the step if it cannot be met. Default: false. */
  optional?: boolean;
  /**
   * Text to keep for later steps and checks: each pattern's first group, or its whole match. Each is also a cue.
   * @example capture: { order: /Order (\d+)/ }
   */
  capture?: Record<string, RegExp>;
  /** The step is done when the app has exited with status 0. A later step can `restart()` it. Default: false. */
  exits?: boolean;
  /** Text that changes from run to run, such as a time. The lockfile ignores it. */
  volatile?: readonly (string | RegExp)[];
  /** The rules of `cuestep lint` that do not apply to this step. */
  lintIgnore?: readonly LintRule[];
}

/** A step that has one thing to do. */
export interface ShortStep extends Omit<Step, "cands" | "done"> {
  cands?: never;
  /** In place of `cands`: one candidate, which is carried out once. Left out, the step is a pure assertion. */
  actions?: readonly Action[];
  /** Default: a sentence that is made from the cues. */
  done?: string;
}

/**
 * Describes the app under test. Export it as `APP`.
 * @example export const APP = App({ command: ["./my-app"], window: "My App" });
 * @example export const APP = App({ url: "http://127.0.0.1:3000", command: ["npm", "run", "dev"] });
 */
export function App(app: WebApp): WebApp;
export function App(app: App): App;
export function App(app: App | WebApp): App | WebApp {
  return madeBy(App, arguments, app);
}

/**
 * Describes a candidate action for a step's table.
 * @example Cand({ id: "new-form", does: "Open the New item form", actions: [press("ctrl+n")] })
 */
export function Cand(cand: Cand): Cand {
  return madeBy(Cand, arguments, cand);
}

/**
 * Describes a step. Export the steps, in order, as `STEPS`.
 * @example Step({ goal: "Open the form.", cands: [NEW_FORM], done: "The form is open.", cues: ["New item"] })
 * @example Step({ goal: "Open the form.", actions: [press("ctrl+n")], cues: ["New item"] })
 */
export function Step(step: ShortStep): ShortStep;
export function Step(step: Step): Step;
export function Step(step: Step | ShortStep): Step | ShortStep {
  // The stack says where the step was written. A symbol key survives `{ ...step }`, and is no unknown key.
  return madeBy(Step, arguments, { ...step, [Symbol.for("cuestep.place")]: new Error().stack });
}
