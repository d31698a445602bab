import type { XTest } from "x11";
import { poll, seconds } from "../../clock.js";
import type { Point } from "../../dsl/actions.js";
import type { JourneyApp } from "../../dsl/journey.js";
import { Halt } from "../../halt.js";
import type { Capture, Desktop, Homes } from "../desktop.js";
import { appLastWords, appOutput, homeOf, startApp, type AppOutput } from "./app-process.js";
import { AppWindows } from "./app-windows.js";
import { Camera } from "./camera.js";
import { Keyboard } from "./keyboard.js";
import { CATCH_UP, Pinger } from "./pinger.js";
import { Pointer } from "./pointer.js";
import type { Size } from "./services.js";
import { Session } from "./session.js";
import { listWindows, noSuchWindow } from "./windows.js";

export interface X11Options {
  app?: JourneyApp;
  /** Attach to this display. Without it, the run gets one of its own. */
  display?: string;
  size: Size;
  keep: boolean;
  /** Is given the end of the app's output, before the desktop closes. */
  onAppOutput: (output: AppOutput) => void;
}

export class X11Desktop implements Desktop {
  readonly #failed = new AbortController();
  readonly #session = new Session((halt) => this.#failed.abort(halt));
  readonly signal: AbortSignal = this.#failed.signal;
  readonly attached: boolean;
  /** The display that is still up after `close`, with what the run started on it. */
  keptDisplay?: string;
  #camera!: Camera;
  #windows!: AppWindows;
  #keyboard?: Keyboard;
  #pointer!: Pointer;
  #pinger!: Pinger;
  #last?: Capture;

  constructor(private readonly options: X11Options) {
    this.attached = options.display !== undefined;
  }

  /** The display's name, once it is open. */
  get display(): string {
    return this.#session.x.name;
  }

  async open(signal: AbortSignal): Promise<Homes> {
    const { display, size, app } = this.options;
    await (display === undefined ? this.#session.start(size, signal) : this.#session.attach(display, signal));
    const { x, env } = this.#session;
    x.lost.addEventListener("abort", () => this.#failed.abort(x.lost.reason));
    const xtest = await x.ask<XTest>((client, reply) => client.require("xtest", reply));
    this.#camera = await Camera.open(x);
    this.#pinger = new Pinger(x);
    this.#keyboard = await Keyboard.open(x, xtest, this.#pinger);
    this.#pointer = new Pointer(x, xtest, this.#pinger);
    this.#windows = new AppWindows(x, app?.window, !this.attached);
    // Xvfb starts with the pointer in the middle of the screen, where the app's window is about to open.
    if (!this.attached) await this.park();
    return { own: env.HOME!, app: homeOf((await this.#windows.main())?.pid) ?? env.HOME! };
  }

  async launch(env: Record<string, string>, signal: AbortSignal): Promise<void> {
    const { app } = this.options;
    if (!app || (await this.#windows.main())) return;
    const session = this.#session;
    if (app.command) {
      await session.ensureBus(signal);
      startApp(session.scope!, app, { ...session.env, ...env, ...app.env }, (halt) => this.#blameApp(halt));
    }
    if (await poll(app.startMs, signal, () => this.#windows.main())) return;
    const missing = noSuchWindow(app.window, seconds(app.startMs), await listWindows(session.x));
    throw new Halt("timeout", missing + appLastWords(session.scope!));
  }

  async capture(): Promise<Capture> {
    const frame = await this.#camera.frame();
    // A window can be drawn a moment before the window manager lists it.
    if (frame !== this.#last?.frame || this.#last.windows.length === 0) {
      this.#last = { frame, windows: (await this.#windows.list()).map(({ box }) => box) };
    }
    return this.#last;
  }

  async focusApp(signal: AbortSignal): Promise<void> {
    await this.#keyboard!.catchUp(signal);
    await this.#windows.focusApp(signal);
    // The app has then seen that it has the keyboard, and is known to answer before any key can hang it.
    await this.#pinger.ping(CATCH_UP, signal);
  }

  async focus(title: string | RegExp, waitMs: number, signal: AbortSignal): Promise<void> {
    await this.#keyboard!.catchUp(signal);
    await this.#windows.focusTitled(title, waitMs, signal);
  }

  press(chord: string, signal: AbortSignal): Promise<void> {
    return this.#keyboard!.press(chord, signal);
  }

  type(text: string, signal: AbortSignal): Promise<void> {
    return this.#keyboard!.type(text, signal);
  }

  click(point: Point, signal: AbortSignal): Promise<void> {
    return this.#pointer.click(point, signal);
  }

  park(): Promise<void> {
    return this.#pointer.park();
  }

  async isHung(): Promise<boolean> {
    return (await this.#pinger.ping(CATCH_UP)) === "silent";
  }

  async close(): Promise<void> {
    const session = this.#session;
    try {
      if (session.scope) this.options.onAppOutput(appOutput(session.scope));
      if (!this.#keyboard) return;
      if (this.attached || this.options.keep) await this.#keyboard.restore();
      if (this.options.keep) await session.keep();
      if (this.options.keep || session.wasKept) this.keptDisplay = this.display;
    } catch {
      // The display has gone, so there is nothing to restore or keep.
    } finally {
      await session.close();
    }
  }

  /** An app also exits when its X server does, and the news of that may come second. */
  #blameApp(halt: Halt): void {
    this.#session.x.sync().then(
      () => this.#failed.abort(halt),
      (lost: unknown) => this.#failed.abort(lost),
    );
  }
}
