import type { Size } from "../base/boxes.js";
import type { Direction } from "../dsl/actions.js";
import type { Point } from "../dsl/targets.js";
import type { JourneyApp } from "../dsl/valid.js";
import type { Needs } from "../evidence/needs.js";
import type { Copied, Notification, Observation } from "../evidence/observation.js";
import type { Tree, TreeRequest } from "../evidence/tree/tree.js";
import type { Click } from "./click.js";
import type { PageListener } from "./page.js";
import type { Recording } from "./recorder.js";
import type { Hear, Listener } from "./user-input.js";

/** What shows of the app. */
export interface Screen {
  /** Each frame takes much of a core to get, so one that cannot end a wait is only glanced at. */
  readonly isCostly?: boolean;
  observe(): Promise<Observation>;
  /** For a screen whose observations may be a few frames old: one that is not. */
  observeAfresh?(): Promise<Observation>;
  /** The next observation that is not the same as `last`. If none has come in `ms`, one that is taken then. */
  next(last: Observation, ms: number, signal?: AbortSignal): Promise<Observation>;
}

/** The app's accessibility tree. */
export interface TreeSource {
  /** The widgets of an observation's windows, as they are now. It has a time limit, and a fault is the tree's `gap`. */
  read(observation: Observation, request: TreeRequest, signal: AbortSignal): Promise<Tree>;
  /** A clause that says why no app on this desktop can have a tree, if none can. */
  readonly fault?: string;
  /** A reading costs no more than one of the screen, so it is not put off. */
  readonly isQuick?: boolean;
  /** It reads every widget, whatever is asked for. */
  readonly isWhole?: boolean;
}

/** The keyboard and the pointer. Points are on the screen, never relative to a window. */
export interface Input {
  /** Gives the keyboard to the app, or to its dialog. */
  focusApp(signal: AbortSignal): Promise<void>;
  /** Waits up to `waitMs` for a window with this title, and gives it the keyboard. */
  focus(title: string | RegExp, waitMs: number, signal: AbortSignal): Promise<void>;
  /** Says so if the key has made a browser load its page again. */
  press(chord: string, signal: AbortSignal): Promise<"reloaded" | void>;
  /** Keeps a chord's keys down for the length of some work. */
  hold(chord: string, work: () => Promise<void>, signal: AbortSignal): Promise<void>;
  type(text: string, signal: AbortSignal): Promise<void>;
  paste(text: string, signal: AbortSignal): Promise<void>;
  /** Waits until the app has taken the input so far. */
  catchUp(signal: AbortSignal): Promise<void>;
  click(point: Point, how: Click, signal: AbortSignal): Promise<void>;
  hover(point: Point, signal: AbortSignal): Promise<void>;
  /** `holdMs` is how long the button is held before the pointer moves. */
  drag(from: Point, to: Point, signal: AbortSignal, holdMs?: number): Promise<void>;
  scroll(point: Point, direction: Direction, notches: number, signal: AbortSignal): Promise<void>;
  /** Moves the pointer to where it raises no tooltip. */
  park(): Promise<void>;
}

/** The app's life. */
export interface AppHost {
  /** While this is set, an exit with status 0 does not abort the desktop's `signal`. */
  exitExpected: boolean;
  readonly hasExited: boolean;
  /** Starts the app if it is not there, and waits for its window. */
  launch(env: Record<string, string>, signal: AbortSignal): Promise<void>;
  /** Stops the app if it is running, and launches it again. */
  restart(signal: AbortSignal): Promise<void>;
  stop(): Promise<void>;
  /** For a web app: loads a URL, which may be relative to the app's. */
  goTo?(url: string, signal: AbortSignal): Promise<void>;
  /** For a web app: from now on, no tab is let go to another site. `onRefused` is told of each that tries. */
  confine?(onRefused: (url: string) => void): Promise<void>;
  /** Whether the app has stopped taking input. False where that cannot be told. */
  isHung(): Promise<boolean>;
  /** The whole lines that the app has written to its stderr since the last call. */
  newStderr(): Promise<string>;
}

/** The home folders, on this machine. */
export interface Homes {
  /** The folder that the run may do as it likes with. */
  own: string;
  /** The app's home. It differs from `own` only for an app that was running before the run, and is empty if it is out of reach. */
  app: string;
  /** Where they are copies of folders on another machine: brings one up to date. */
  fetch?(which: "own" | "app"): Promise<void>;
}

export interface OpenDesktop {
  screen: Screen;
  input: Input;
  app: AppHost;
  homes: Homes;
  tree?: TreeSource;
  readClipboard?(): Promise<Copied>;
  /** All that the app has sent, or nothing if they do not come to this desktop. */
  notifications?(): readonly Notification[] | undefined;
  /** The variables that lead a program on this machine to the desktop's display and bus. */
  addresses?(): Record<string, string>;
  /** Starts to film the screen to an MP4 file on this machine. It and `stop` throw a plain `Error`. */
  record?(file: string, signal: AbortSignal): Promise<Recording>;
  /** Starts to listen to what a person does with the app. */
  listen?(hear: Hear): Promise<Listener>;
}

/** A place to run an app. All its methods throw a `Halt` when they fail, and stop when their signal aborts. */
export interface Desktop {
  /** Aborts, with a `Halt`, when the app exits or the desktop dies. */
  readonly signal: AbortSignal;
  /** The app may have been there before the run, so some steps may be done already. */
  readonly attached: boolean;
  /** The address of a desktop that is still up after `close`. */
  readonly keptDisplay?: string;
  open(signal: AbortSignal): Promise<OpenDesktop>;
  /** Never throws, and may be called after a failed `open`. */
  close(): Promise<void>;
}

export interface AppOutput {
  stdout: string;
  stderr: string;
}

/** The flags that say what a private desktop is like. */
export interface ScreenFlags {
  /** As apps measure it. The screen has `scale` times as many pixels each way. */
  size: Size;
  scale?: number;
  wayland?: boolean;
}

export function screenFlagsOf({ size, scale, wayland }: ScreenFlags): ScreenFlags {
  return { size, scale, wayland };
}

/** The flags that every desktop takes. */
export interface DesktopFlags extends ScreenFlags {
  keep?: boolean;
  fromStep?: number;
}

export const DEFAULT_SIZE: Size = { width: 1440, height: 1080 };

/** What a desktop is made for. */
export interface DesktopOptions extends DesktopFlags {
  app?: JourneyApp;
  /** What the journey's cues and targets need. Left out where that is not known ahead. */
  needs?: Needs;
  /** By name, for a desktop that has a password. */
  secrets?: ReadonlyMap<string, string>;
  /** A folder that the home starts as a copy of. */
  seedHome?: string;
  /** Is given the end of the app's output, before the desktop closes. */
  onAppOutput?: (output: AppOutput) => void;
  onWarning?: (text: string) => void;
  /** For a web app. */
  pageListener?: PageListener;
}

/** `app` is its start, its exit, its output and its home. `screen` is all that is on it, with no app named. */
export type Ability = "app" | "screen" | "windows" | "tree" | "clipboard" | "notifications" | "tray";

/** A kind of desktop that a flag names. `registry.ts` lists them. */
export interface DesktopKind {
  /** For the flag's help: what it does, and unless it is a switch, its value's name and the variable that sets it. */
  flag: { about: string; value?: string; variable?: string };
  /** The app runs on another machine. */
  isRemote: boolean;
  /** A journey that needs one of these is refused before it runs. */
  lacks?: readonly Ability[];
  /** Whether a text is meant as an address of this kind. */
  isMeant(text: string): boolean;
  /** Gives the address in its usual form, or throws a UsageError. */
  parse(text: string): string;
  /** Throws a UsageError for a flag that this desktop cannot serve. */
  check(flags: DesktopFlags & { workers: number }): void;
  create(address: string, options: DesktopOptions): Promise<Desktop>;
  /** Ends what `--keep` left there, and nothing else. */
  stopKept(address: string): Promise<void>;
}
