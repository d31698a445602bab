import { madeBy, optionsOf } from "./extra-arguments.js";
import type { Target } from "./targets.js";
import type { TextCue } from "./text.js";

export type Direction = "up" | "down" | "left" | "right";

export interface ScrollOptions<To = Target> {
  /** What to scroll. Default: the middle of the window that has the keyboard, and with `until` then each of its lists. */
  at?: To;
  /** Notches of the wheel. With `until`, notches between two looks. Default: 3. */
  by?: number;
  /** Keep scrolling until this text shows. The step halts if the end comes first. */
  until?: TextCue;
}

export const MODIFIERS = ["ctrl", "shift", "alt", "super", "cmd", "mod"] as const;

export interface ClickOptions {
  /** Keys that are held down for the click. */
  modifiers?: readonly (typeof MODIFIERS)[number][];
  /** Default: `"left"`. */
  button?: "left" | "middle" | "right";
}

export interface DragOptions {
  /** How long the button is held before the pointer moves, in milliseconds. Default: 0. */
  holdMs?: number;
}

/** Something that a candidate does. Actions are plain data, and the log records them as they are. */
export type Action<To = Target> =
  | { type: "press"; keys: string[] }
  | { type: "typeText"; text: string }
  | { type: "paste"; text: string }
  | { type: "holdKey"; key: string; ms: number }
  | ({ type: "click"; target: To } & ClickOptions)
  | ({ type: "doubleClick"; target: To } & Pick<ClickOptions, "modifiers">)
  | ({ type: "rightClick"; target: To } & Pick<ClickOptions, "modifiers">)
  | { type: "setChecked"; target: To; on: boolean }
  | { type: "select"; target: To; option: TextCue }
  | { type: "menu"; path: TextCue[] }
  | { type: "hover"; target: To }
  | ({ type: "drag"; from: To; to: To } & DragOptions)
  | ({ type: "scroll"; direction: Direction } & ScrollOptions<To>)
  | { type: "restart" }
  | { type: "goTo"; url: string }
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
 * Keeps a key or a chord down for some milliseconds.
 * @example holdKey("space", 800)
 */
export function holdKey(key: string, ms: number): Action {
  return madeBy(holdKey, arguments, { type: "holdKey", key, ms });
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
 * Clicks. Text that is on the screen twice needs `near` or `nth`: it is never a guess.
 * @example click("Save")
 * @example click({ text: "Delete", near: "Blue mug" })
 * @example click({ role: "button", name: "Sort by title" })
 * @example click("Pears", { modifiers: ["ctrl"] })
 * @example click({ image: "gear.png" })
 * @example click({ x: 120, y: 48, relativeTo: "window" })
 */
export function click(target: Target, options: ClickOptions = {}): Action {
  return madeBy(
    click,
    arguments,
    { type: "click", target, ...optionsOf(click, options, "modifiers, button", arguments) },
    2,
  );
}

/** Clicks the left button twice. */
export function doubleClick(target: Target, options: Pick<ClickOptions, "modifiers"> = {}): Action {
  return madeBy(
    doubleClick,
    arguments,
    { type: "doubleClick", target, ...optionsOf(doubleClick, options, "modifiers", arguments) },
    2,
  );
}

/** Clicks the right button. */
export function rightClick(target: Target, options: Pick<ClickOptions, "modifiers"> = {}): Action {
  return madeBy(
    rightClick,
    arguments,
    { type: "rightClick", target, ...optionsOf(rightClick, options, "modifiers", arguments) },
    2,
  );
}

/**
 * Clicks a checkbox, switch or radio button unless it is in that state already, and halts if it does not come to be.
 * It needs the app's accessibility tree.
 * @example setChecked("Send reminders", true)
 */
export function setChecked(target: Target, on: boolean): Action {
  return madeBy(setChecked, arguments, { type: "setChecked", target, on });
}

/**
 * Chooses an option of a combobox or a list, and scrolls to it if need be.
 * @example select("Shelf", "History")
 */
export function select(target: Target, option: TextCue): Action {
  return madeBy(select, arguments, { type: "select", target, option });
}

/**
 * Opens a menu, and clicks each item in turn.
 * @example menu("File", "Save As")
 */
export function menu(...path: TextCue[]): Action {
  return { type: "menu", path };
}

/** Moves the pointer there. As a candidate's last action it leaves it there, so that a tooltip can be a cue. */
export function hover(target: Target): Action {
  return madeBy(hover, arguments, { type: "hover", target });
}

/** Presses the left button on one target, and lets go on another. */
export function drag(from: Target, to: Target, options: DragOptions = {}): Action {
  return madeBy(drag, arguments, { type: "drag", from, to, ...optionsOf(drag, options, "holdMs") }, 3);
}

/**
 * Turns the wheel.
 * @example scroll("down", { until: "Terms of use" })
 */
export function scroll(direction: Direction, options: ScrollOptions = {}): Action {
  return madeBy(scroll, arguments, { ...optionsOf(scroll, options, "at, by, until"), type: "scroll", direction }, 2);
}

/** Starts the app again with the same home, stopping it first if it is running, and waits for its window. */
export function restart(): Action {
  return madeBy(restart, arguments, { type: "restart" });
}

/**
 * In a web journey, loads a URL. One that is relative starts at the app's.
 * @example goTo("/settings")
 */
export function goTo(url: string): Action {
  return madeBy(goTo, arguments, { type: "goTo", url });
}

/** Pauses between two actions, in milliseconds. To wait for the app after the last action, use cues. */
export function wait(ms: number): Action {
  return madeBy(wait, arguments, { type: "wait", ms });
}

/** Gives the keyboard to the window whose title contains this text, or matches this RegExp. */
export function focus(window: string | RegExp): Action {
  return madeBy(focus, arguments, { type: "focus", window });
}
