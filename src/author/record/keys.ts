import keysyms from "x11/lib/keysyms.js";
import type { UserInput } from "../../desktop/user-input.js";

const UNICODE_KEYSYMS = 0x01000000;
const MODIFIER = /^(Shift|Control|Alt|Meta|Super|Hyper)_[LR]$|_Lock$|^ISO_(Level|.*Group)|^Mode_switch$|^Multi_key$/;
const PREFERRED: Record<string, string> = {
  Prior: "Page_Up",
  Next: "Page_Down",
  ISO_Left_Tab: "Tab",
  KP_Enter: "Return",
  Linefeed: "Return",
};
/** The mark that each dead key puts on the next letter, and what it types before a space. */
const DEAD: Record<string, [string, string]> = {
  dead_grave: ["\u0300", "`"],
  dead_acute: ["\u0301", "'"],
  dead_circumflex: ["\u0302", "^"],
  dead_tilde: ["\u0303", "~"],
  dead_diaeresis: ["\u0308", '"'],
  dead_abovering: ["\u030a", "°"],
  dead_caron: ["\u030c", "ˇ"],
  dead_cedilla: ["\u0327", "¸"],
};

const known = new Map<number, { name: string; char?: string }>();
for (const [name, { code, description }] of Object.entries(keysyms)) {
  if (name.startsWith("XK_") && !known.has(code))
    known.set(code, { name: name.slice(3), char: /^\((.)\)/u.exec(description ?? "")?.[1] });
}

export type Stroke = { char: string } | { chord: string } | { dead: [mark: string, alone: string] };

/** What a key press means. Nothing, for a modifier or a shortcut of the window manager's. */
export function strokeOf({
  keysym,
  unshifted,
  held,
  isCapsLocked,
}: Extract<UserInput, { type: "key" }>): Stroke | undefined {
  const name = known.get(keysym)?.name ?? "";
  if (MODIFIER.test(name) || held.includes("super") || (held.includes("alt") && name.endsWith("Tab"))) return undefined;
  if (DEAD[name]) return { dead: DEAD[name] };
  const char = charOf(keysym);
  if (char && held.every((each) => each === "shift")) {
    const other = char === char.toLowerCase() ? char.toUpperCase() : char.toLowerCase();
    return { char: isCapsLocked && other.length === char.length ? other : char };
  }
  const key = char ? (charOf(unshifted) ?? char).replace(" ", "space") : (PREFERRED[name] ?? name);
  const order = ["ctrl", "alt", "shift"].filter((each) => held.includes(each));
  return key ? { chord: [...order, key].join("+") } : undefined;
}

function charOf(keysym: number): string | undefined {
  if (keysym > UNICODE_KEYSYMS && keysym <= UNICODE_KEYSYMS + 0x10ffff)
    return String.fromCodePoint(keysym - UNICODE_KEYSYMS);
  if (keysym >= 0x20 && keysym <= 0xff) return String.fromCodePoint(keysym);
  // From KP_Multiply to KP_9, the keypad's keysyms end in their ASCII codes.
  return keysym >= 0xffaa && keysym <= 0xffb9 ? String.fromCodePoint(keysym & 0x7f) : known.get(keysym)?.char;
}
