import type { XTest } from "x11";
import type { Direction } from "../../dsl/actions.js";
import type { Point } from "../../dsl/targets.js";
import type { Copied } from "../../evidence/observation.js";
import type { Click } from "../click.js";
import type { Input } from "../desktop.js";
import { Pointer } from "../pointer.js";
import type { AppWindows } from "./app-windows.js";
import { Clipboard } from "./clipboard.js";
import type { Connection } from "./connection.js";
import { Keyboard } from "./keyboard.js";
import { xtestMouse } from "./mouse.js";
import { CATCH_UP, type Pinger } from "./pinger.js";

/** Sends keys and clicks over the XTEST extension. */
export class X11Input implements Input {
  readonly #pointer: Pointer;
  readonly #clipboard: Clipboard;

  private constructor(
    x: Connection,
    xtest: XTest,
    private readonly keyboard: Keyboard,
    private readonly windows: AppWindows,
    private readonly pinger: Pinger,
  ) {
    this.#pointer = new Pointer(xtestMouse(x, xtest, pinger));
    this.#clipboard = new Clipboard(x);
  }

  static async open(x: Connection, windows: AppWindows, pinger: Pinger): Promise<X11Input> {
    const xtest = await x.ask<XTest>((client, reply) => client.require("xtest", reply));
    return new X11Input(x, xtest, await Keyboard.open(x, xtest, pinger), windows, pinger);
  }

  async focusApp(signal: AbortSignal): Promise<void> {
    await this.keyboard.catchUp(signal);
    await this.windows.focusApp(signal);
    // The app has then seen that it has the keyboard, and is known to answer before any key can hang it.
    await this.pinger.ping(CATCH_UP, signal);
  }

  async focus(title: string | RegExp, waitMs: number, signal: AbortSignal): Promise<void> {
    await this.keyboard.catchUp(signal);
    await this.windows.focusTitled(title, waitMs, signal);
  }

  press(chord: string, signal: AbortSignal): Promise<void> {
    return this.keyboard.press(chord, signal);
  }

  hold(chord: string, work: () => Promise<void>, signal: AbortSignal): Promise<void> {
    return this.keyboard.hold(chord, work, signal);
  }

  type(text: string, signal: AbortSignal): Promise<void> {
    return this.keyboard.type(text, signal);
  }

  async paste(text: string, signal: AbortSignal): Promise<void> {
    await this.#clipboard.offer(text, () => this.press("ctrl+v", signal), signal);
  }

  catchUp(signal: AbortSignal): Promise<void> {
    return this.keyboard.catchUp(signal);
  }

  click(point: Point, how: Click, signal: AbortSignal): Promise<void> {
    return this.#pointer.click(point, how, signal);
  }

  hover(point: Point, signal: AbortSignal): Promise<void> {
    return this.#pointer.hover(point, signal);
  }

  drag(from: Point, to: Point, signal: AbortSignal, holdMs?: number): Promise<void> {
    return this.#pointer.drag(from, to, signal, holdMs);
  }

  scroll(point: Point, direction: Direction, notches: number, signal: AbortSignal): Promise<void> {
    return this.#pointer.scroll(point, direction, notches, signal);
  }

  park(): Promise<void> {
    return this.#pointer.park();
  }

  readClipboard(): Promise<Copied> {
    return this.#clipboard.read((owner) => this.windows.isOwn(owner));
  }

  /** Puts the keymap, the layout and Caps Lock back as they were found. */
  restoreKeyboard(): Promise<void> {
    return this.keyboard.restore();
  }
}
