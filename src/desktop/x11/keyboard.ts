import type { Xkb, XTest } from "x11";
import { clock } from "../../clock.js";
import { keysymOfChar, parseChord } from "../../dsl/keys.js";
import type { Connection } from "./connection.js";
import { Keymap } from "./keymap.js";
import { ping } from "./ping.js";

const [SHIFT] = parseChord("shift") as [number];
const CAPS_LOCK_MASK = 2;

/** The wait for a busy app before more keys are sent. They queue up in order if it runs out. */
const CATCH_UP_MS = 1000;
/** The wait for a busy app before keys change meaning. Text would arrive wrong if this ran out. */
const RELEND_MS = 10_000;
/** Stands in for an answer from an app that cannot be pinged. */
const BLIND_PAUSE_MS = 50;
/** GTK 3's Save dialog ignores a Return that comes before it has looked the typed name up. */
const BEFORE_ENTER_MS = 60;
/** Keys sent before the app must catch up, so that a long text does not run ahead of the wait that follows it. */
const BURST = 100;

/** Types through XTEST, so text is in no process's arguments and no locale has a say in it. */
export class Keyboard {
  #sent = 0;

  private constructor(
    private readonly x: Connection,
    private readonly xtest: XTest,
    private readonly keymap: Keymap,
    private readonly restoreLocks: () => void,
  ) {}

  static async open(x: Connection, xtest: XTest): Promise<Keyboard> {
    const xkb = await x.ask<Xkb>((client, reply) => client.require("xkb", reply));
    const was = await x.ask<{ lockedMods: number; lockedGroup: number }>((_, reply) =>
      xkb.GetState(xkb.UseCoreKbd, reply),
    );
    const lock = (mods: number, group: number): void =>
      xkb.LatchLockState(xkb.UseCoreKbd, CAPS_LOCK_MASK, mods & CAPS_LOCK_MASK, true, group, 0, 0, false, 0);
    // On someone's own display, Caps Lock or a second layout may be on.
    lock(0, 0);
    // The server switches to XTEST's keymap at its first key, so that must come before the keymap is read.
    xtest.FakeInput(xtest.KeyRelease, x.display.min_keycode, 0, x.root, 0, 0);
    return new Keyboard(x, xtest, await Keymap.read(x), () => lock(was.lockedMods, was.lockedGroup));
  }

  async press(chord: string, signal: AbortSignal): Promise<void> {
    const keysyms = parseChord(chord);
    await this.#beforeKey(keysyms.at(-1)!, signal);
    if (!keysyms.every((keysym) => this.keymap.find(keysym))) await this.#lend(keysyms, signal);
    this.#strike(keysyms);
    await this.x.sync();
  }

  async type(text: string, signal: AbortSignal): Promise<void> {
    const keysyms = [...text].map(keysymOfChar);
    for (const [index, keysym] of keysyms.entries()) {
      const startsField = index === 0 || isFunctionKey(keysyms[index - 1]!);
      if (startsField || isFunctionKey(keysym) || this.#sent >= BURST) await this.#beforeKey(keysym, signal);
      if (!this.keymap.find(keysym)) await this.#lend(keysyms.slice(index), signal);
      this.#strike([keysym]);
    }
    await this.x.sync();
  }

  /** Waits until the app has taken the keys sent so far. Never called after a last key, when a toast may be showing. */
  async catchUp(signal?: AbortSignal, limitMs = CATCH_UP_MS): Promise<void> {
    if (this.#sent === 0) return;
    this.#sent = 0;
    if ((await ping(this.x, limitMs, signal)) === "unsupported") await clock.sleep(BLIND_PAUSE_MS, signal);
  }

  /** Leaves the keyboard as it was found. */
  async restore(): Promise<void> {
    if (this.keymap.hasLent) await this.catchUp();
    this.keymap.restore();
    this.restoreLocks();
    await this.x.sync();
  }

  async #beforeKey(keysym: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const followsKeys = this.#sent > 0;
    await this.catchUp(signal);
    if (followsKeys && keysym === keysymOfChar("\n")) await clock.sleep(BEFORE_ENTER_MS, signal);
  }

  async #lend(keysyms: readonly number[], signal: AbortSignal): Promise<void> {
    if (this.keymap.hasLent) {
      // An earlier wait may have run out, so this one is owed even if no key was sent since.
      this.#sent += 1;
      await this.catchUp(signal, RELEND_MS);
    }
    this.keymap.lend(keysyms);
  }

  #strike(keysyms: readonly number[]): void {
    const keycodes = keysyms.flatMap((keysym) => {
      const { keycode, shifted } = this.keymap.find(keysym)!;
      return shifted ? [this.keymap.find(SHIFT)!.keycode, keycode] : [keycode];
    });
    const down = [...new Set(keycodes)];
    for (const keycode of down) this.xtest.FakeInput(this.xtest.KeyPress, keycode, 0, this.x.root, 0, 0);
    for (const keycode of down.reverse()) this.xtest.FakeInput(this.xtest.KeyRelease, keycode, 0, this.x.root, 0, 0);
    this.#sent += 1;
  }
}

/** Return, Tab and their kind, which may move the keyboard to another field or window. */
function isFunctionKey(keysym: number): boolean {
  return keysym >> 8 === 0xff;
}
