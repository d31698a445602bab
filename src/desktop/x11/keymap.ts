import { Halt } from "../../base/halt.js";
import type { Connection } from "./connection.js";

const KEYBOARD = 1;

export interface Key {
  keycode: number;
  shifted: boolean;
}

/** Finds the key for a keysym. One that the layout lacks is lent a keycode that nothing uses. */
export class Keymap {
  readonly #own = new Map<number, Key>();
  #spare: number[] = [];
  #lent = new Map<number, number>();

  constructor(private readonly x: Connection) {}

  /** Reads the layout as it is now. A key that was lent stays so unless a new layout has taken it back. */
  async refresh(): Promise<void> {
    const { x } = this;
    const { min_keycode: first, max_keycode: last } = x.display;
    const rows = await x.ask<number[][]>((client, reply) => client.GetKeyboardMapping(first, last - first + 1, reply));
    this.#lent = new Map([...this.#lent].filter(([keysym, keycode]) => rows[keycode - first]![0] === keysym));
    const lentKeys = new Set(this.#lent.values());
    const keys = rows.map((row, index) => ({ keycode: first + index, row: lentKeys.has(first + index) ? [] : row }));
    this.#own.clear();
    for (const level of [0, 1]) {
      for (const { keycode, row } of keys) {
        const keysym = row[level];
        if (keysym && !this.#own.has(keysym)) this.#own.set(keysym, { keycode, shifted: level > 0 });
      }
    }
    // The first keycode is scancode 0 to toolkits, and some drop it.
    const unused = keys.slice(1).filter(({ row }) => row.every((keysym) => keysym === 0));
    this.#spare = unused.map(({ keycode }) => keycode);
  }

  find(keysym: number): Key | undefined {
    const keycode = this.#lent.get(keysym);
    return this.#own.get(keysym) ?? (keycode === undefined ? undefined : { keycode, shifted: false });
  }

  /** Lending again would change keys that the app may not have looked up yet. */
  get hasLent(): boolean {
    return this.#lent.size > 0;
  }

  /** Takes back all spare keycodes, and lends them to as many of these keysyms as need one, from the first on. */
  async lend(keysyms: readonly number[]): Promise<void> {
    if (this.#spare.length === 0) {
      throw new Halt("desktop-error", "This keyboard layout lacks a character, and has no spare key to lend it.");
    }
    this.restore();
    const lacking = [...new Set(keysyms)].filter((keysym) => !this.#own.has(keysym));
    this.#lent = new Map(lacking.slice(0, this.#spare.length).map((keysym, index) => [keysym, this.#spare[index]!]));
    // Both levels are set, or X would make a lone capital the shifted form of its small letter.
    for (const [keysym, keycode] of this.#lent) this.x.client.ChangeKeyboardMapping(keycode, 2, [keysym, keysym]);
    // Xlib forgets news of one key that comes while it is fetching another, so the app is told to fetch them all.
    const { min_keycode: first, max_keycode: last } = this.x.display;
    const everyKey = { name: "MappingNotify", request: KEYBOARD, firstKeyCode: first, count: last - first + 1 };
    this.x.client.SendEvent(await this.x.inputFocus(), 0, 0, everyKey);
  }

  restore(): void {
    for (const keycode of this.#lent.values()) this.x.client.ChangeKeyboardMapping(keycode, 2, [0, 0]);
    this.#lent.clear();
  }
}
