import type { XTest, Xkb } from "x11";
import { clock, seconds } from "../../base/clock.js";
import { Halt } from "../../base/halt.js";
import { keysymOfChar, parseChord } from "../../dsl/keys.js";
import { BURST, DIALOG_LOOKUP_MS, ENTER, SHIFT, isFunctionKey } from "../keystrokes.js";
import type { Connection } from "./connection.js";
import { Keymap } from "./keymap.js";
import { CATCH_UP, type Limits, type Pinger } from "./pinger.js";
import { focusChain, listWindows } from "./windows.js";

const CAPS_LOCK_MASK = 2;

/** The wait for a busy app before keys change meaning. Text would arrive wrong if this ran out. */
const BEFORE_RELENDING: Limits = { ms: 30_000, blindMs: 400 };

/** Types through XTEST, so text is in no process's arguments and no locale has a say in it. */
export class Keyboard {
  /** Keys that the app may not have taken yet. */
  #sent = 0;
  #lastWasText = false;

  private constructor(
    private readonly x: Connection,
    private readonly xtest: XTest,
    private readonly pinger: Pinger,
    private readonly keymap: Keymap,
    private readonly locks: { useFirstLayout(): void; restore(): void },
  ) {}

  static async open(x: Connection, xtest: XTest, pinger: Pinger): Promise<Keyboard> {
    const xkb = await x.ask<Xkb>((client, reply) => client.require("xkb", reply));
    const was = await x.ask<{ lockedMods: number; lockedGroup: number }>((_, reply) =>
      xkb.GetState(xkb.UseCoreKbd, reply),
    );
    const lock = (mods: number, group: number): void =>
      xkb.LatchLockState(xkb.UseCoreKbd, CAPS_LOCK_MASK, mods & CAPS_LOCK_MASK, true, group, 0, 0, false, 0);
    // The server switches to XTEST's keymap at its first key, so that must come before the keymap is read.
    const { min_keycode: unused } = x.display;
    for (const type of [xtest.KeyPress, xtest.KeyRelease]) xtest.FakeInput(type, unused, 0, x.root, 0, 0);
    const locks = {
      useFirstLayout: () => xkb.LatchLockState(xkb.UseCoreKbd, 0, 0, true, 0, 0, 0, false, 0),
      restore: () => lock(was.lockedMods, was.lockedGroup),
    };
    // On someone's own display, Caps Lock or a second layout may be on.
    lock(0, 0);
    return new Keyboard(x, xtest, pinger, new Keymap(x), locks);
  }

  async press(chord: string, signal: AbortSignal): Promise<void> {
    this.#strike(await this.#readyChord(chord, signal));
    await this.x.sync();
  }

  async hold(chord: string, work: () => Promise<void>, signal: AbortSignal): Promise<void> {
    const release = this.#pushDown(await this.#readyChord(chord, signal));
    try {
      await this.x.sync();
      await work();
    } finally {
      release();
    }
    await this.x.sync();
  }

  async type(text: string, signal: AbortSignal): Promise<void> {
    const keysyms = [...text].map(keysymOfChar);
    for (const [index, keysym] of keysyms.entries()) {
      const staysInField = index > 0 && this.#lastWasText && !isFunctionKey(keysym);
      if (!staysInField || this.#sent >= BURST) await this.#beforeKey(keysym, signal);
      if (!this.keymap.find(keysym)) await this.#lend(keysyms.slice(index), signal);
      this.#strike([keysym]);
    }
    await this.x.sync();
  }

  /** Waits until the app has taken the keys sent so far. Never called after a last key, when a toast may be showing. */
  async catchUp(signal?: AbortSignal): Promise<void> {
    if (this.#sent === 0) return;
    this.#sent = 0;
    await this.pinger.ping(CATCH_UP, signal);
  }

  /** Leaves the keyboard as it was found. */
  async restore(): Promise<void> {
    if (this.keymap.hasLent) await this.catchUp();
    this.keymap.restore();
    this.locks.restore();
    await this.x.sync();
  }

  async #readyChord(chord: string, signal: AbortSignal): Promise<number[]> {
    const keysyms = parseChord(chord);
    await this.#beforeKey(keysyms.at(-1)!, signal);
    if (!keysyms.every((keysym) => this.keymap.find(keysym))) await this.#lend(keysyms, signal);
    return keysyms;
  }

  async #beforeKey(keysym: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    await this.catchUp(signal);
    // The app may have changed the layout: at its start, or in answer to the last key.
    this.locks.useFirstLayout();
    await this.keymap.refresh();
    if (keysym !== ENTER || !this.#lastWasText) return;
    const [windows, focused] = await Promise.all([listWindows(this.x), focusChain(this.x)]);
    if (!windows.some(({ id, isDialog }) => isDialog && focused.includes(id))) return;
    await clock.sleep(DIALOG_LOOKUP_MS, signal);
    await this.pinger.ping(CATCH_UP, signal);
  }

  async #lend(keysyms: readonly number[], signal: AbortSignal): Promise<void> {
    // The first ping, of an app that has no keys to work through yet, also finds out whether it answers at all.
    if ((await this.pinger.ping(BEFORE_RELENDING, signal)) === "silent") {
      throw new Halt("timeout", `The app took no keys for ${seconds(BEFORE_RELENDING.ms)}, so typing stopped.`);
    }
    await this.keymap.lend(keysyms);
    // Tk looks a key up on arrival, ahead of any news of the keymap that is still in its queue.
    await this.pinger.ping({ ...BEFORE_RELENDING, blindMs: CATCH_UP.blindMs }, signal);
  }

  #strike(keysyms: readonly number[]): void {
    const release = this.#pushDown(keysyms);
    release();
  }

  /** Gives what lets the keys go. */
  #pushDown(keysyms: readonly number[]): () => void {
    const keycodes = keysyms.flatMap((keysym) => {
      const { keycode, shifted } = this.keymap.find(keysym)!;
      return shifted ? [this.keymap.find(SHIFT)!.keycode, keycode] : [keycode];
    });
    const down = [...new Set(keycodes)];
    for (const keycode of down) this.xtest.FakeInput(this.xtest.KeyPress, keycode, 0, this.x.root, 0, 0);
    this.#sent += 1;
    this.#lastWasText = !keysyms.some(isFunctionKey);
    return () => {
      for (const keycode of down.reverse()) this.xtest.FakeInput(this.xtest.KeyRelease, keycode, 0, this.x.root, 0, 0);
    };
  }
}
