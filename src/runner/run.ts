import type { Clock } from "../clock.js";
import type { Desktop } from "../desktop/desktop.js";
import type { Cue, NeverCue } from "../dsl/cues.js";
import type { Hooks } from "../dsl/journey.js";
import type { Context } from "../dsl/steps.js";
import type { Point } from "../dsl/targets.js";
import type { Judge } from "../judge/judge.js";
import type { NewEvent, Status } from "../log/events.js";
import type { Picture, Pictures } from "../screen/pictures/picture.js";
import type { Box, Frame, Reader } from "../screen/types.js";
import type { Secrets } from "../secrets/secrets.js";
import type { Lookout } from "./lookout.js";
import type { Popups } from "./popups.js";
import type { Passage } from "./sentence.js";
import type { View } from "./view.js";

export interface Log {
  runDir: string;
  write(event: NewEvent): void;
  /** Stores a screenshot, and gives its path for an event's `shot`. `or-earlier` takes the last one if it is the same. */
  shoot(name: string, frame: Frame, blackOut: readonly Box[], reuse?: "or-earlier"): Promise<string>;
  picture(name: string, picture: Picture): Promise<string>;
}

/** Records the screen. Whatever goes wrong with that is a warning, never a verdict. */
export interface Recorder {
  start(signal: AbortSignal): Promise<void>;
  /** Ends the recording, and removes it. */
  discard(): void;
  /** Gives its warnings. */
  stop(status: Status): Promise<string[]>;
}

/** All that the runner is given. Everything it does to the world goes through one of these. */
export interface RunParts {
  desktop: Desktop;
  reader: Reader;
  judge: Judge;
  clock: Clock;
  log: Log;
  hooks: Hooks;
  secrets: Secrets;
  pictures: Pictures;
  recorder?: Recorder;
  /** The step file's folder. */
  dir: string;
  /** Is called after the last step of a run that has not halted, while the desktop is up. */
  afterSteps?: () => Promise<void>;
  /** Aborts with a `Halt`, and ends whichever wait is under way. */
  signal: AbortSignal;
  /** Aborts when the user will not wait for TEARDOWN either. */
  impatience: AbortSignal;
  fromStep: number;
  strict: boolean;
}

/** A run under way. */
export interface Run extends RunParts {
  /** What a check is given. */
  ctx: Context;
  popups: Popups;
  /** Text that must not show at any time, and what watches for it. */
  never: readonly NeverCue[];
  lookout: Lookout;
  /** In a plain-language journey, the sentences under way. */
  passage?: Passage;
  /** Those of the step that is under way. */
  cues?: readonly Cue[];
  /** The longest wait for the app to draw its window. */
  startMs?: number;
  /** The latest evidence, for a halt to show. */
  latest: { view?: View; p: number | null };
  /** The last frame that proved still. While the screen shows it, that needs no proving again. */
  stillFrame?: Frame;
  /** The screen's lines before the last step's input, masked. Left out until the run has sent some. */
  beforeInput?: string[];
  /** Where the last actions pointed, or looked for their target. */
  aimedAt?: Point;
  secretShown?: boolean;
}

/** The part of a run that looking and acting need. An app that is driven with no journey has this much. */
export type Stage = Pick<
  Run,
  "desktop" | "reader" | "clock" | "secrets" | "pictures" | "signal" | "startMs" | "latest" | "stillFrame"
> &
  Pick<Run, "recorder" | "aimedAt" | "secretShown"> & { popups: Pick<Popups, "cues" | "isShowing" | "dismiss"> };
