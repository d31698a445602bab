/** A place on the screen, in pixels from its top left corner. */
export interface Point {
  x: number;
  y: number;
}

/** Something that a candidate does. Actions are plain data, and the log records them as they are. */
export type Action =
  | { type: "press"; keys: string[] }
  | { type: "typeText"; text: string }
  | { type: "click"; target: Point }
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
  return { type: "typeText", text };
}

/**
 * Clicks the left button.
 * @example click({ x: 120, y: 48 })
 */
export function click(target: Point): Action {
  return { type: "click", target };
}

/** Pauses between two actions, in milliseconds. To wait for the app after the last action, use cues. */
export function wait(ms: number): Action {
  return { type: "wait", ms };
}

/** Gives the keyboard to the window whose title contains this text, or matches this RegExp. */
export function focus(window: string | RegExp): Action {
  return { type: "focus", window };
}
