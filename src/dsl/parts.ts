import type { Action } from "./actions.js";
import type { TextCue } from "./text.js";

/** The keys with which `fill` selects a field's line. Ctrl+A selects nothing in Tk. */
export const SELECT_LINE = ["End", "shift+Home"];

export function isSelecting(action: Action<unknown> | undefined): boolean {
  return action?.type === "press" && action.keys.join() === SELECT_LINE.join();
}

/** A text, as a message quotes it. */
export function quoted(text: TextCue): string {
  return typeof text === "string" ? `"${text}"` : String(text);
}

/** The texts that these actions type or paste. */
export function typedIn(actions: readonly Action<unknown>[]): string[] {
  return actions.flatMap((action) => (action.type === "typeText" || action.type === "paste" ? [action.text] : []));
}
