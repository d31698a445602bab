import { CALL_FAULT, isOptions, madeBy } from "./extra-arguments.js";
import type { Target } from "./targets.js";
import type { TextCue } from "./text.js";

export type Direction = "up" | "down" | "left" | "right";

export interface ScrollOptions<To = Target> {
  /** What to scroll. Default: the middle of the window that has the keyboard. */
  at?: To;
  /** Notches of the wheel. With `until`, notches between two looks. Default: 3. */
  by?: number;
  /** Keep scrolling until this text shows. The step halts if the end comes first. */
  until?: TextCue;
}

/** Something that a candidate does. Actions are plain data, and the log records them as they are. */
export type Action<To = Target> =
  | { type: "press"; keys: string[] }
  | { type: "typeText"; text: string }
  | { type: "paste"; text: string }
  | { type: "click"; target: To }
  | { type: "doubleClick"; target: To }
  | { type: "rightClick"; target: To }
  | { type: "hover"; target: To }
  | { type: "drag"; from: To; to: To }
  | ({ type: "scroll"; direction: Direction } & ScrollOptions<To>)
  | { type: "restart" }
  | { type: "wait"; ms: number }
  | { type: "focus"; window: string | RegExp };

/**
 * Presses each key or chord in turn. Keys are X keysyms or everyday names, in any case.
 * @example press("ctrl+n")
 * @example press("Down", "Down", "enter")
 */
export function press(...keys: string[]): Action {
  return { type: "press", keys };
}

/**
 * Types any Unicode text exactly. `\n` is Enter and `\t` is Tab.
 * `$lower_case_name` types the secret of that name, and `$$` types a dollar sign.
 * @example typeText("ada\t$user_password\n")
 */
export function typeText(text: string): Action {
  return madeBy(typeText, arguments, { type: "typeText", text });
}

/** Puts text on the clipboard and presses Ctrl+V. Secrets are written as in {@link typeText}. */
export function paste(text: string): Action {
  return madeBy(paste, arguments, { type: "paste", text });
}

/**
 * Clicks the left button. Text that is on the screen twice needs `near` or `nth`: it is never a guess.
 * @example click("Save")
 * @example click({ text: "Delete", near: "Blue mug" })
 * @example click({ image: "gear.png" })
 * @example click({ x: 120, y: 48, relativeTo: "window" })
 */
export function click(target: Target): Action {
  return madeBy(click, arguments, { type: "click", target });
}

/** Clicks the left button twice. */
export function doubleClick(target: Target): Action {
  return madeBy(doubleClick, arguments, { type: "doubleClick", target });
}

/** Clicks the right button. */
export function rightClick(target: Target): Action {
  return madeBy(rightClick, arguments, { type: "rightClick", target });
}

/** Moves the pointer there. As a candidate's last action it leaves it there, so that a tooltip can be a cue. */
export function hover(target: Target): Action {
  return madeBy(hover, arguments, { type: "hover", target });
}

/** Presses the left button on one target, and lets go on another. */
export function drag(from: Target, to: Target): Action {
  return madeBy(drag, arguments, { type: "drag", from, to });
}

/**
 * Turns the wheel.
 * @example scroll("down", { until: "Terms of use" })
 */
export function scroll(direction: Direction, options: ScrollOptions = {}): Action {
  const fault = isOptions(options) ? {} : { [CALL_FAULT]: "scroll() takes its options as { at, by, until }." };
  return madeBy(scroll, arguments, { ...options, ...fault, type: "scroll", direction }, 2);
}

/** Starts the app again with the same home, stopping it first if it is running, and waits for its window. */
export function restart(): Action {
  return madeBy(restart, arguments, { type: "restart" });
}

/** Pauses between two actions, in milliseconds. To wait for the app after the last action, use cues. */
export function wait(ms: number): Action {
  return madeBy(wait, arguments, { type: "wait", ms });
}

/** Gives the keyboard to the window whose title contains this text, or matches this RegExp. */
export function focus(window: string | RegExp): Action {
  return madeBy(focus, arguments, { type: "focus", window });
}
