import type { OpenDesktop } from "../desktop/desktop.js";
import type { Point } from "../dsl/targets.js";
import type { TaggedCue } from "../evidence/cues/kinds.js";
import type { Frame } from "../evidence/types.js";
import type { View, ViewParts } from "../evidence/view.js";
import type { Extras } from "./extras.js";

/** Windows that are dealt with whenever they show, in the middle of any wait. */
export interface Popups {
  /** What each view must be searched for. */
  readonly cues: readonly TaggedCue[];
  isShowing(view: View): boolean;
  dismiss(view: View): Promise<void>;
}

/** An open desktop, and all that looking at it and acting on it need. Only this folder sees it. */
export interface Stage extends ViewParts, Pick<OpenDesktop, "screen" | "input" | "app"> {
  extras: Extras;
  /** The longest wait for the app to draw its window. */
  startMs?: number;
  /** The screen is being filmed. */
  isRecorded: boolean;
  popups?: Popups;
  /** Is shown each view that is read. */
  onView(view: View): void;
  /** The last view that had a window of the app in it. */
  lastView?: View;
  /** The last frame that proved still. While the screen shows it, that needs no proving again. */
  stillFrame?: Frame;
  /** A picture has been found at another scale than its own, so the next most likely is too. */
  isScaled?: boolean;
  /** Where the last actions pointed, or looked for their target. */
  aimedAt?: Point;
}
