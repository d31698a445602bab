import type { Desktop, OpenDesktop } from "../desktop/desktop.js";
import type { Action } from "../dsl/actions.js";
import type { Point } from "../dsl/targets.js";
import type { TaggedCue } from "../evidence/cues/kinds.js";
import type { TaggedTarget } from "../evidence/targets/kinds.js";
import type { Frame } from "../evidence/types.js";
import type { View, ViewParts } from "../evidence/view.js";
import type { Calm } from "./calm.js";
import type { Extras } from "./extras.js";

export interface SessionParts extends ViewParts {
  desktop: Desktop;
  /** The longest wait for the app to draw its window. */
  startMs?: number;
  /** The screen is being filmed, so it is checked after each secret that is typed. */
  isRecorded?: boolean;
  /** Ends whatever else was started for this session, side by side with the desktop. It never throws. */
  closeRest?: () => Promise<void>;
}

/** Windows that are dealt with whenever they show, in the middle of any wait. */
export interface Popups {
  /** What each view must be searched for. */
  readonly cues: readonly TaggedCue[];
  isShowing(view: View): boolean;
  dismiss(view: View): Promise<void>;
}

/** Is told what a session sees and does. The session waits for a method that gives a promise. */
export interface SessionListener {
  onView?(view: View): void;
  beforePerform?(): void;
  beforeAction?(action: Action<TaggedTarget>): Promise<void>;
  /** `setChecked` has found its widget, and may not need to click it. */
  onCheckable?(point: Point): Promise<void>;
  /** Is given the actions only if all were carried out. */
  afterPerform?(actions?: readonly Action<TaggedTarget>[]): void;
}

/** An open desktop, and all that looking at it and acting on it need. Only this folder sees it. */
export interface Stage extends ViewParts, Pick<OpenDesktop, "screen" | "input" | "app"> {
  extras: Extras;
  /** The longest wait for the app to draw its window. */
  startMs?: number;
  /** The screen is being filmed. */
  isRecorded: boolean;
  popups?: Popups;
  listeners: ReadonlySet<SessionListener>;
  /** The last view that had a window of the app in it. */
  lastView?: View;
  /** The last frame that proved still. While the screen shows it, that needs no proving again. */
  stillFrame?: Frame;
  /** The last frames since the last input, on a costly screen. */
  calm?: Calm;
  /** When a wait last saw the screen change. */
  changedAt?: number;
  /** The last wait ended on this frame, and saw it stay for this long while it was being read. */
  stayed?: { frame: Frame; ms: number };
  /** A large part of the screen has been moving since before this wait, as a video does. */
  hasVideo?: boolean;
  /** A picture has been found at another scale than its own, so the next most likely is too. */
  isScaled?: boolean;
  /** Where the last actions pointed, or looked for their target. */
  aimedAt?: Point;
}
