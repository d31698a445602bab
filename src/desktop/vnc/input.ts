import { clock, within } from "../../base/clock.js";
import { Halt } from "../../base/halt.js";
import type { Direction } from "../../dsl/actions.js";
import { keysymOfChar, parseChord } from "../../dsl/keys.js";
import type { Point } from "../../dsl/targets.js";
import { AFTER_CLICK_MS, ClickPace, DRAG, type Click } from "../click.js";
import type { Input } from "../desktop.js";
import { SHIFT, SHIFTED } from "../keystrokes.js";
import { requireOnScreen } from "../on-screen.js";
import type { VncClient } from "./client.js";

const BUTTONS = { left: 1, double: 1, second: 1, middle: 2, right: 4 };
const WHEEL = { up: 8, down: 16, left: 32, right: 64 };
/** No app can be asked whether it has taken its input, so it is given this long. */
const TAKE_MS = 30;
/** The wait for an app to ask for text that is pasted. */
const PASTE_MS = 5000;

/** Sends keys and clicks to whatever has the focus there. */
export class VncInput implements Input {
  readonly #pace = new ClickPace();
  #hasSent = false;

  constructor(private readonly client: VncClient) {}

  focusApp(): Promise<void> {
    return Promise.resolve();
  }

  focus(): Promise<void> {
    return Promise.reject(
      new Halt("setup", "A VNC desktop does not tell of its windows. Click the one that you mean."),
    );
  }

  press(chord: string, signal: AbortSignal): Promise<void> {
    return this.hold(chord, () => Promise.resolve(), signal);
  }

  async hold(chord: string, work: () => Promise<void>, signal: AbortSignal): Promise<void> {
    await this.catchUp(signal);
    const release = this.#pushDown(parseChord(chord));
    await work().finally(release);
  }

  /** A server has few spare keys for characters that its keymap lacks, and drops the rest. So those are pasted if they can be. */
  async type(text: string, signal: AbortSignal): Promise<void> {
    const pieces = text.match(this.client.clipboard.isExtended ? /[^\0-~]+|[^]/gu : /[^]/gu) ?? [];
    for (const [at, piece] of pieces.entries()) {
      const isPlain = (each = ""): boolean => /^[ -~]$/.test(each);
      // Enter and Tab may move the keyboard to a field that is still to be drawn.
      if (!isPlain(piece) || (at > 0 && !isPlain(pieces[at - 1]))) await this.catchUp(signal);
      if (this.client.clipboard.isExtended && piece > "~") await this.#pasteForKeys(piece, signal);
      else this.#pushDown([keysymOfChar(piece)])();
    }
  }

  async paste(text: string, signal: AbortSignal): Promise<void> {
    await this.#paste(text, signal);
  }

  /** Tells whether an app took it. */
  async #paste(text: string, signal: AbortSignal): Promise<boolean> {
    const taken = this.client.clipboard.offer(text);
    this.#hasSent = true;
    await this.press("ctrl+v", signal);
    return within(
      PASTE_MS,
      taken.then(() => true),
      () => false,
    );
  }

  async #pasteForKeys(text: string, signal: AbortSignal): Promise<void> {
    if (!(await this.#paste(text, signal))) {
      const why = "Over VNC, characters that are not ASCII are pasted with Ctrl+V, and the app did not take them.";
      throw new Halt("desktop-error", why);
    }
    await this.catchUp(signal);
    // It may be part of a secret.
    this.client.clipboard.withdraw();
  }

  async catchUp(signal: AbortSignal): Promise<void> {
    if (!this.#hasSent) return;
    this.#hasSent = false;
    await Promise.all([this.client.sync(signal), clock.sleep(TAKE_MS, signal)]);
  }

  async click(point: Point, how: Click, signal: AbortSignal): Promise<void> {
    if (how !== "second") await this.#readyToPress(point, signal);
    this.#tap(point, BUTTONS[how]);
    this.#pace.note(point);
    await clock.sleep(AFTER_CLICK_MS, signal);
    if (how === "double") await this.click(point, "second", signal);
  }

  /** Arrives in two moves, as a hand would: a menu ignores a pointer that only appears in it. */
  async hover(point: Point, signal: AbortSignal): Promise<void> {
    requireOnScreen(point, this.client.frame);
    this.client.pointer({ x: Math.max(0, point.x - 2), y: point.y });
    this.client.pointer(point);
    await this.client.sync(signal);
  }

  async drag(from: Point, to: Point, signal: AbortSignal, holdMs = 0): Promise<void> {
    const { client } = this;
    requireOnScreen(to, client.frame);
    await this.#readyToPress(from, signal);
    let at = from;
    try {
      client.pointer(at, BUTTONS.left);
      await clock.sleep(holdMs, signal);
      for (let move = 1; move <= DRAG.moves; move++) {
        await clock.sleep(DRAG.moveMs, signal);
        at = { x: from.x + ((to.x - from.x) * move) / DRAG.moves, y: from.y + ((to.y - from.y) * move) / DRAG.moves };
        client.pointer(at, BUTTONS.left);
      }
      await clock.sleep(DRAG.beforeDropMs, signal);
    } finally {
      client.pointer(at);
    }
    await clock.sleep(AFTER_CLICK_MS, signal);
  }

  async scroll(point: Point, direction: Direction, notches: number, signal: AbortSignal): Promise<void> {
    await this.hover(point, signal);
    for (let notch = 0; notch < notches; notch++) this.#tap(point, WHEEL[direction]);
    await this.catchUp(signal);
  }

  /** Not in a corner, where Windows and macOS each do something of their own. */
  park(): Promise<void> {
    const { width, height } = this.client.frame;
    this.client.pointer({ x: width - 1, y: height / 2 });
    return Promise.resolve();
  }

  async #readyToPress(point: Point, signal: AbortSignal): Promise<void> {
    await this.#pace.waitFor(point, signal);
    await this.hover(point, signal);
  }

  #tap(point: Point, button: number): void {
    this.client.pointer(point, button);
    this.client.pointer(point);
    this.#hasSent = true;
  }

  /** Gives what lets the keys go. With Shift down, a letter's key is known by its capital. */
  #pushDown(keysyms: readonly number[]): () => void {
    const last = keysyms.at(-1)!;
    const char = last < 128 ? String.fromCharCode(last) : "";
    const key = char && keysyms.includes(SHIFT) ? keysymOfChar(char.toUpperCase()) : last;
    // QEMU sends the key and leaves Shift to the client. Other servers put Shift right for their own layout.
    const down = [...new Set([...keysyms.slice(0, -1), ...(SHIFTED.test(char) ? [SHIFT] : []), key])];
    for (const keysym of down) this.client.key(keysym, true);
    this.#hasSent = true;
    return () => {
      for (const keysym of down.reverse()) this.client.key(keysym, false);
    };
  }
}
