import type { XTest } from "x11";
import { poll, seconds } from "../../clock.js";
import type { Direction } from "../../dsl/actions.js";
import type { Point } from "../../dsl/targets.js";
import type { JourneyApp } from "../../dsl/journey.js";
import { Halt } from "../../halt.js";
import { variableOf } from "../../process/stat.js";
import type { Capture, Click, Desktop, Homes } from "../desktop.js";
import type { Recording } from "../recorder.js";
import { appLastWords, appOutput, type AppOutput } from "./app-output.js";
import { AppProcess } from "./app-process.js";
import { AppWindows } from "./app-windows.js";
import { Camera } from "./camera.js";
import { Clipboard } from "./clipboard.js";
import { copyHome } from "./home.js";
import { Keyboard } from "./keyboard.js";
import { CATCH_UP, Pinger } from "./pinger.js";
import { Pointer } from "./pointer.js";
import { recordScreen } from "./screen-recording.js";
import type { Size } from "./services.js";
import { Session } from "./session.js";
import { listWindows, noSuchWindow } from "./windows.js";

const CLOSE_LIMIT_MS = 2000;

export interface X11Options {
  app?: JourneyApp;
  /** Attach to this display. Without it, the run gets one of its own. */
  display?: string;
  size: Size;
  keep: boolean;
  /** A folder that the home starts as a copy of. */
  seedHome?: string;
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
  exitExpected = false;
  #process?: AppProcess;
  #clipboard!: Clipboard;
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
    this.#clipboard = new Clipboard(x);
    this.#windows = new AppWindows(x, app?.window, !this.attached);
    // Xvfb starts with the pointer in the middle of the screen, where the app's window is about to open.
    if (!this.attached) await this.park();
    if (this.options.seedHome && !this.#session.wasKept) await copyHome(this.options.seedHome, env.HOME!);
    return { own: env.HOME!, app: variableOf((await this.#windows.main())?.pid, "HOME") ?? env.HOME! };
  }

  async launch(env: Record<string, string>, signal: AbortSignal): Promise<void> {
    const { app } = this.options;
    if (!app) return;
    const session = this.#session;
    this.#process = new AppProcess(session.scope!, app, {
      env: () => ({ ...session.env, ...env, ...app.env }),
      hasWindow: async () => (await this.#windows.list()).length > 0,
      onExit: (halt, isClean) => (isClean && this.exitExpected) || this.#blameApp(halt),
    });
    if (await this.#windows.main()) this.#process.adopt();
    else await this.#start(app, signal);
  }

  async restart(signal: AbortSignal): Promise<void> {
    const { app } = this.options;
    if (!app?.command) throw new Halt("setup", "restart() needs an APP with a command.");
    await this.#process!.stop();
    if (!(await poll(CLOSE_LIMIT_MS, signal, async () => !(await this.#windows.main())))) {
      throw new Halt("setup", "restart() cannot stop an app that cuestep did not start.");
    }
    await this.#start(app, signal);
  }

  get hasExited(): boolean {
    return this.#process?.hasExited ?? false;
  }

  async #start(app: JourneyApp, signal: AbortSignal): Promise<void> {
    const session = this.#session;
    if (app.command) {
      await session.ensureBus(signal);
      this.#process!.start();
    }
    if (!(await poll(app.startMs, signal, () => this.#windows.main()))) {
      const missing = noSuchWindow(app.window, seconds(app.startMs), await listWindows(session.x));
      throw new Halt("timeout", missing + appLastWords(session.scope!));
    }
    this.#process!.hasShown = true;
    if (!app.command) this.#process!.adopt();
  }

  async capture(): Promise<Capture> {
    const frame = await this.#camera.frame();
    // A window can be drawn a moment before the window manager lists it.
    if (frame !== this.#last?.frame || this.#last.windows.length === 0) {
      const windows = await this.#windows.list();
      this.#last = { frame, windows: windows.map(({ box }) => box), main: this.#windows.anchor(windows)?.box };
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

  async paste(text: string, signal: AbortSignal): Promise<void> {
    await this.#clipboard.offer(text, () => this.press("ctrl+v", signal), signal);
  }

  catchUp(signal: AbortSignal): Promise<void> {
    return this.#keyboard!.catchUp(signal);
  }

  click(point: Point, how: Click, signal: AbortSignal): Promise<void> {
    return this.#pointer.click(point, how, signal);
  }

  hover(point: Point, signal: AbortSignal): Promise<void> {
    return this.#pointer.approach(point, signal);
  }

  drag(from: Point, to: Point, signal: AbortSignal): Promise<void> {
    return this.#pointer.drag(from, to, signal);
  }

  scroll(point: Point, direction: Direction, notches: number, signal: AbortSignal): Promise<void> {
    return this.#pointer.scroll(point, direction, notches, signal);
  }

  park(): Promise<void> {
    return this.#pointer.park();
  }

  async isHung(): Promise<boolean> {
    return (await this.#pinger.ping(CATCH_UP)) === "silent";
  }

  async record(file: string, signal: AbortSignal): Promise<Recording> {
    const { env, x } = this.#session;
    return recordScreen(env, await x.size(x.root), file, signal);
  }

  /** Stops the app, so that it has written what it will, and copies its home. */
  async saveHome(to: string): Promise<void> {
    await this.#process?.stop();
    await copyHome(this.#session.env.HOME!, to);
  }

  async close(): Promise<void> {
    const session = this.#session;
    this.#process?.release();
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
