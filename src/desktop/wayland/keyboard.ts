import { clock } from "../../base/clock.js";
import { keysymOfChar, parseChord } from "../../dsl/keys.js";
import { BURST, DIALOG_LOOKUP_MS, ENTER, SHIFT, isFunctionKey } from "../keystrokes.js";
import type { Connection } from "./connection.js";
import { Keymap } from "./keymap.js";
import type { Windows } from "./windows.js";

/** The numbers of virtual-keyboard-unstable-v1.xml. */
const MANAGER = { create: 0 };
const KEYBOARD = { keymap: 0, key: 1, modifiers: 2, xkbFormat: 1 };

/** A virtual keyboard must say itself which modifiers its keys have set. These are XKB's masks. */
const HELD = masksOf({
  Shift_L: 1,
  Shift_R: 1,
  Control_L: 4,
  Control_R: 4,
  Alt_L: 8,
  Alt_R: 8,
  Super_L: 64,
  Super_R: 64,
});
const LOCKED = masksOf({ Caps_Lock: 2, Num_Lock: 16 });

export class Keyboard {
  readonly #id: number;
  #keymap = new Keymap();
  /** The keysyms whose keys are down. */
  #down: number[] = [];
  #locked = 0;
  /** Keys that the app may not have taken yet. */
  #sent = 0;
  #lastWasText = false;

  constructor(
    private readonly wayland: Connection,
    seat: number,
    private readonly windows: Windows,
  ) {
    const manager = wayland.bind("zwp_virtual_keyboard_manager_v1", 1);
    this.#id = wayland.newObject();
    wayland.send(manager, MANAGER.create, [seat, this.#id]);
    this.#use(this.#keymap);
  }

  async hold(chord: string, work: () => Promise<void>, signal: AbortSignal): Promise<void> {
    const keysyms = parseChord(chord);
    await this.#beforeKey(keysyms.at(-1)!, signal);
    if (!keysyms.every((keysym) => this.#keymap.find(keysym))) this.#use(new Keymap(keysyms));
    const release = this.#pushDown(keysyms);
    await work().finally(release);
    await this.wayland.sync();
  }

  async type(text: string, signal: AbortSignal): Promise<void> {
    const keysyms = [...text].map(keysymOfChar);
    for (const [index, keysym] of keysyms.entries()) {
      const staysInField = index > 0 && this.#lastWasText && !isFunctionKey(keysym);
      const isThere = this.#keymap.find(keysym) !== undefined;
      if (!staysInField || !isThere || this.#sent >= BURST) await this.#beforeKey(keysym, signal);
      // The app gets the keymap in order with the keys, so a slow one still reads each key by the right one.
      if (!isThere) this.#use(new Keymap(keysyms.slice(index)));
      const release = this.#pushDown([keysym]);
      release();
    }
    await this.wayland.sync();
  }

  async catchUp(signal: AbortSignal): Promise<void> {
    if (this.#sent === 0) return;
    this.#sent = 0;
    await this.windows.ping(signal);
  }

  async #beforeKey(keysym: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    await this.catchUp(signal);
    if (keysym !== ENTER || !this.#lastWasText) return;
    if (!(await this.windows.list()).some(({ isDialog, isFocused }) => isDialog && isFocused)) return;
    await clock.sleep(DIALOG_LOOKUP_MS, signal);
    await this.windows.ping(signal);
  }

  #use(keymap: Keymap): void {
    const { text } = keymap;
    this.#keymap = keymap;
    this.wayland.send(this.#id, KEYBOARD.keymap, [KEYBOARD.xkbFormat, text.length], { text });
    this.#tellModifiers();
  }

  /** Gives what lets the keys go. */
  #pushDown(keysyms: readonly number[]): () => void {
    const withShift = keysyms.flatMap((keysym) => (this.#keymap.find(keysym)!.shifted ? [SHIFT, keysym] : [keysym]));
    const pushed = [...new Set(withShift)].filter((keysym) => !this.#down.includes(keysym));
    for (const keysym of pushed) this.#move(keysym, true);
    this.#sent += 1;
    this.#lastWasText = !keysyms.some(isFunctionKey);
    return () => {
      for (const keysym of pushed.reverse()) this.#move(keysym, false);
    };
  }

  #move(keysym: number, isDown: boolean): void {
    const { code, isLent } = this.#keymap.find(keysym)!;
    if (isLent && isDown) this.#tellModifiers(1);
    this.wayland.send(this.#id, KEYBOARD.key, [clock.now(), code, Number(isDown)]);
    this.#down = isDown ? [...this.#down, keysym] : this.#down.filter((each) => each !== keysym);
    if (isDown) this.#locked ^= LOCKED.get(keysym) ?? 0;
    if (HELD.has(keysym) || LOCKED.has(keysym) || (isLent && !isDown)) this.#tellModifiers();
  }

  #tellModifiers(layout = 0): void {
    const held = this.#down.reduce((mask, keysym) => mask | (HELD.get(keysym) ?? 0), 0);
    this.wayland.send(this.#id, KEYBOARD.modifiers, [held, 0, this.#locked, layout]);
  }
}

function masksOf(byName: Record<string, number>): Map<number, number> {
  return new Map(Object.entries(byName).map(([name, mask]) => [parseChord(name)[0]!, mask]));
}
