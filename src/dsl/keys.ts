import keysyms from "x11/lib/keysyms.js";
import { didYouMean } from "../base/suggest.js";

const EVERYDAY_NAMES: Record<string, string[]> = {
  Control_L: ["ctrl", "control"],
  Shift_L: ["shift"],
  Alt_L: ["alt", "option"],
  Super_L: ["super", "win", "cmd", "meta"],
  Return: ["enter"],
  Escape: ["esc"],
  Delete: ["del"],
  Insert: ["ins"],
  space: ["spacebar"],
  Page_Up: ["pageup", "pgup"],
  Page_Down: ["pagedown", "pgdn"],
  Up: ["arrowup"],
  Down: ["arrowdown"],
  Left: ["arrowleft"],
  Right: ["arrowright"],
  Caps_Lock: ["capslock"],
  Num_Lock: ["numlock"],
  Print: ["printscreen"],
  Menu: ["contextmenu"],
};

const KEYSYMS = new Map<string, number>();
for (const [name, entry] of Object.entries(keysyms)) {
  if (name.startsWith("XK_")) KEYSYMS.set(name.slice(3), entry.code);
}
for (const [name, aliases] of Object.entries(EVERYDAY_NAMES)) {
  for (const alias of aliases) KEYSYMS.set(alias, KEYSYMS.get(name)!);
}
const ANY_CASE = new Map([...KEYSYMS].map(([name, keysym]) => [name.toLowerCase(), keysym]));

/** X gives Latin-1 characters their own code, and every other character its code plus this. */
const UNICODE_KEYSYMS = 0x01000000;

/** The keysym that types one character. */
export function keysymOfChar(char: string): number {
  if (char === "\n") return KEYSYMS.get("Return")!;
  if (char === "\t") return KEYSYMS.get("Tab")!;
  const code = char.codePointAt(0)!;
  return code <= 0xff ? code : UNICODE_KEYSYMS + code;
}

/** The keysyms of a chord such as `Ctrl+Shift+S`, in the order to press them. `mod` is the system's key for shortcuts. Throws on an unknown name. */
export function parseChord(chord: string, mod: "ctrl" | "cmd" = "ctrl"): number[] {
  // A plus sign at the start or after another is the plus key itself.
  const names = chord.split(/(?<=[^+])\+/);
  return names.map((written) => {
    const name = written.length > 1 ? written.trim() : written;
    // In a chord, "S" names the key, as menus write it. It does not add Shift.
    if ([...name].length === 1) return keysymOfChar(names.length > 1 ? name.toLowerCase() : name);
    if (name.toLowerCase() === "mod") return KEYSYMS.get(mod)!;
    const keysym = KEYSYMS.get(name) ?? ANY_CASE.get(name.toLowerCase());
    if (keysym !== undefined) return keysym;
    throw new Error(name === "" ? `"${chord}" lacks a key name.` : `"${name}" is not a key.${hint(name)}`);
  });
}

function hint(name: string): string {
  if (/^\w+[- ]\w/.test(name) && ANY_CASE.has(name.split(/[- ]/)[0]!.toLowerCase())) {
    return ` Did you mean "${name.replaceAll(/[- ]/g, "+")}"?`;
  }
  return didYouMean(name, Object.values(EVERYDAY_NAMES).flat()) || didYouMean(name, [...KEYSYMS.keys()]);
}
