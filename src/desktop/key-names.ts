import { parseChord } from "../dsl/keys.js";

/** The name that Playwright and xa11y give each key that types no character, by X's. xa11y has only the usual ones. */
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

/** For a desktop that is on this machine: a chord's keys by name. One that has no name is left undefined. */
export function keyNamesOf(chord: string): (string | undefined)[] {
  return parseChord(chord, process.platform === "darwin" ? "cmd" : "ctrl").map(
    (keysym) => BY_KEYSYM.get(keysym) ?? (keysym < 0x7f ? String.fromCharCode(keysym) : undefined),
  );
}
