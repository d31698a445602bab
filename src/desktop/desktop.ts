import type { Direction } from "../dsl/actions.js";
import type { Point } from "../dsl/targets.js";
import type { Box, Frame } from "../screen/types.js";

export interface Capture {
  /** The same object as last time if no pixel has changed. On a shared desktop, all but the app is black. */
  frame: Frame;
  /** The insides of the app's windows, without their title bars. */
  windows: Box[];
  /** The one of those that `relativeTo: "window"` measures from: the app's own, not a dialog. */
  main?: Box;
  /** That window's title. */
  title?: string;
  /** The app's windows with their frames, and its menus and tooltips, from the bottom up. */
  surfaces?: Box[];
  /** The titles of the app's open windows that are covered, minimised or off the screen, if only in part. */
  hiddenTitles?: string[];
  /** The most that other programs cover of any one window of the app, from 0 to 1. */
  coveredShare?: number;
}

export type Click = "left" | "double" | "right";

export interface Homes {
  /** The folder that the run may do as it likes with. */
  own: string;
  /** The app's home. It differs from `own` only for an app that was running before the run. */
  app: string;
}

/** A screen with an app on it. Its methods throw a `Halt` when they fail, and stop when their signal aborts. */
export interface Desktop {
  /** Aborts, with a `Halt`, when the app exits or the desktop dies. */
  readonly signal: AbortSignal;
  /** The desktop was there before the run, so some steps may be done already. */
  readonly attached: boolean;

  open(signal: AbortSignal): Promise<Homes>;
  /** Starts the app if it is not there, and waits for its window. */
  launch(env: Record<string, string>, signal: AbortSignal): Promise<void>;
  /** Stops the app if it is running, and launches it again. */
  restart(signal: AbortSignal): Promise<void>;
  /** While this is set, an exit with status 0 does not abort `signal`. */
  exitExpected: boolean;
  readonly hasExited: boolean;
  capture(): Promise<Capture>;

  /** Gives the keyboard to the app, or to its dialog. */
  focusApp(signal: AbortSignal): Promise<void>;
  /** Waits up to `waitMs` for a window with this title, and gives it the keyboard. */
  focus(title: string | RegExp, waitMs: number, signal: AbortSignal): Promise<void>;
  press(chord: string, signal: AbortSignal): Promise<void>;
  type(text: string, signal: AbortSignal): Promise<void>;
  paste(text: string, signal: AbortSignal): Promise<void>;
  /** Waits until the app has taken the input so far. */
  catchUp(signal: AbortSignal): Promise<void>;

  /** Points are on the screen, never relative to a window. */
  click(point: Point, how: Click, signal: AbortSignal): Promise<void>;
  hover(point: Point, signal: AbortSignal): Promise<void>;
  drag(from: Point, to: Point, signal: AbortSignal): Promise<void>;
  scroll(point: Point, direction: Direction, notches: number, signal: AbortSignal): Promise<void>;
  /** Moves the pointer to where it raises no tooltip. */
  park(): Promise<void>;
  /** Whether the app has stopped taking input. False where that cannot be told. */
  isHung(): Promise<boolean>;
  /** The whole lines that the app has written to its stderr since the last call. */
  newStderr(): Promise<string>;

  /** Never throws, and may be called after a failed `open`. */
  close(): Promise<void>;
}
