import { keysymOfChar, parseChord } from "../dsl/keys.js";

export const SHIFT = parseChord("shift")[0]!;
export const ENTER = keysymOfChar("\n");
/** The characters that take Shift on a US keyboard. */
export const SHIFTED = /^[A-Z~!@#$%^&*()_+{}|:"<>?]$/;

/** GTK's file dialogs ignore Enter until they have looked the typed name up, 150 ms after its last key. */
export const DIALOG_LOOKUP_MS = 250;
/** Keys sent before the app must catch up, so that a long text does not run ahead of the wait that follows it. */
export const BURST = 100;

/** Return, Tab, Control and their kind, which may move the keyboard to another field or window. */
export function isFunctionKey(keysym: number): boolean {
  return keysym >> 8 === 0xff;
}
