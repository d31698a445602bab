import type { Action } from "../dsl/actions.js";
import type { Cue } from "../dsl/cues.js";
import { App, type WebApp } from "../dsl/steps.js";
import type { CommonOptions } from "./common.js";

/** The keys of `App`, and how to drive it. Relative paths start at the working folder. */
export interface LaunchOptions extends App, CommonOptions {
  /** The longest wait for a target, or for the cues of one `expect`. Default: 6000. */
  settleMs?: number;
}

/** The same for a web app. */
export type WebLaunchOptions = WebApp & Omit<LaunchOptions, keyof App>;

/** An app that is running. Its methods take turns, and reject with a `Halt` that tells what was seen. */
export interface LaunchedApp {
  /** The app's home folder. It goes when the app is closed. */
  readonly home: string;
  /** What a run would have warned of so far, such as an action with no effect, or a traceback. */
  readonly warnings: readonly string[];
  /**
   * Carries actions out, in order.
   * @example await app.do(fill("Name", "Blue mug"), press("enter"));
   */
  do(...actions: (Action | readonly Action[])[]): Promise<void>;
  /**
   * Waits until all the cues hold together, by the rules of a step.
   * @example await app.expect("Item saved", absent("Error"));
   */
  expect(...cues: Cue[]): Promise<void>;
  /** The lines of text on the screen, once it is still. Secrets are masked. */
  read(): Promise<string[]>;
  /** A PNG of the screen, once it is still. Secrets are blacked out. */
  screenshot(): Promise<Uint8Array>;
  /** Stops the app, and removes its desktop. It rejects if the app has crashed and no other call has said so. */
  close(): Promise<void>;
}
