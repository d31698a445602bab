import { Halt } from "../../base/halt.js";
import { parseChord } from "../../dsl/keys.js";
import type { Shortcut } from "../page.js";

/** Playwright's name for each key that types no character, by X's. */
const NAMES: Record<string, string> = {
  ...{ Control_L: "Control", Shift_L: "Shift", Alt_L: "Alt", Super_L: "Meta", Meta_L: "Meta" },
  ...{ Control_R: "ControlRight", Shift_R: "ShiftRight", Alt_R: "AltRight", Super_R: "MetaRight" },
  ...{ Return: "Enter", Escape: "Escape", Tab: "Tab", BackSpace: "Backspace", Delete: "Delete", Insert: "Insert" },
  ...{ Up: "ArrowUp", Down: "ArrowDown", Left: "ArrowLeft", Right: "ArrowRight", space: "Space" },
  ...{ Home: "Home", End: "End", Page_Up: "PageUp", Page_Down: "PageDown", Menu: "ContextMenu", Pause: "Pause" },
  ...{ Caps_Lock: "CapsLock", Num_Lock: "NumLock", Print: "PrintScreen", KP_Enter: "NumpadEnter" },
  ...{ KP_Add: "NumpadAdd", KP_Subtract: "NumpadSubtract", KP_Multiply: "NumpadMultiply", KP_Divide: "NumpadDivide" },
  ...Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`F${at + 1}`, `F${at + 1}`])),
  ...Object.fromEntries(Array.from({ length: 10 }, (_, digit) => [`KP_${digit}`, String(digit)])),
};
const BY_KEYSYM = new Map(Object.entries(NAMES).map(([x, name]) => [parseChord(x)[0]!, name]));

export const SHORTCUTS: Partial<Record<string, Shortcut>> = {
  F5: "reload",
  "Control+r": "reload",
  "Meta+r": "reload",
  "Alt+ArrowLeft": "goBack",
  "Alt+ArrowRight": "goForward",
  "Control+w": "close",
  "Meta+w": "close",
};

/** A chord's keys, as Playwright names them. */
export function keysOf(chord: string): string[] {
  const keys = parseChord(chord).map((keysym) => {
    const name = BY_KEYSYM.get(keysym) ?? (keysym < 0x7f ? String.fromCharCode(keysym) : undefined);
    if (name !== undefined) return name;
    throw new Halt("setup", `The browser's keyboard has no key for "${chord}". For a character, use typeText().`);
  });
  return keys.includes("Shift") ? keys.map((key) => (key.length === 1 ? key.toUpperCase() : key)) : keys;
}
