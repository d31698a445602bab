import { keysymOfChar, parseChord } from "../../dsl/keys.js";

export interface Key {
  /** Linux's number for it. */
  code: number;
  shifted?: boolean;
  /** It is in the second layout. */
  isLent?: boolean;
}

/** The rows of a US keyboard: each one's first code, its name in XKB, and its characters without and with Shift. */
const ROWS = [
  [2, "AE", "1234567890-=", "!@#$%^&*()_+"],
  [16, "AD", "qwertyuiop[]", "QWERTYUIOP{}"],
  [30, "AC", "asdfghjkl;'`", 'ASDFGHJKL:"~'],
  [44, "AB", "zxcvbnm,./", "ZXCVBNM<>?"],
] as const;
const LENT_IN_A_ROW = 10;

const NAMED = {
  ...{ Escape: 1, BackSpace: 14, Tab: 15, Return: 28, backslash: 43, space: 57, Caps_Lock: 58, Num_Lock: 69 },
  ...{ Control_L: 29, Shift_L: 42, Shift_R: 54, Alt_L: 56, Control_R: 97, Alt_R: 100, Super_L: 125, Super_R: 126 },
  ...{ F1: 59, F2: 60, F3: 61, F4: 62, F5: 63, F6: 64, F7: 65, F8: 66, F9: 67, F10: 68, F11: 87, F12: 88 },
  ...{ Home: 102, Up: 103, Page_Up: 104, Left: 105, Right: 106, End: 107, Down: 108, Page_Down: 109 },
  ...{ KP_Enter: 96, Print: 99, Insert: 110, Delete: 111, Pause: 119, Menu: 127 },
};

const US = new Map<number, Key>([
  ...Object.entries(NAMED).map(([name, code]): [number, Key] => [parseChord(name)[0]!, { code }]),
  [keysymOfChar("|"), { code: NAMED.backslash, shifted: true }],
  ...ROWS.flatMap(([first, , ...levels]) =>
    levels.flatMap((chars, level) =>
      [...chars].map((char, at): [number, Key] => [keysymOfChar(char), { code: first + at, shifted: level > 0 }]),
    ),
  ),
]);

const SPARE = ROWS.flatMap(([first, row]) =>
  Array.from({ length: LENT_IN_A_ROW }, (_, at) => ({ code: first + at, name: row + String(at + 1).padStart(2, "0") })),
);

/** A US keyboard with a second layout, which holds as many of some keysyms as the first one lacks and it has room for. */
export class Keymap {
  readonly #lent: number[];

  constructor(keysyms: readonly number[] = []) {
    this.#lent = [...new Set(keysyms)].filter((keysym) => !US.has(keysym)).slice(0, SPARE.length);
  }

  find(keysym: number): Key | undefined {
    const spare = SPARE[this.#lent.indexOf(keysym)];
    return US.get(keysym) ?? (spare && { code: spare.code, isLent: true });
  }

  /** In XKB's text format. */
  get text(): string {
    const lent = this.#lent.map(
      (keysym, at) => `key <${SPARE[at]!.name}> { symbols[Group2] = [ 0x${keysym.toString(16)} ] };`,
    );
    return `xkb_keymap {
      xkb_keycodes { include "evdev" };
      xkb_types { include "complete" };
      xkb_compat { include "complete" };
      xkb_symbols { include "pc+us+inet(evdev)" ${lent.join(" ")} };
    };\0`;
  }
}
