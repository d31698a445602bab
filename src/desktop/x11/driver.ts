import type { XTest } from "x11";
import { poll, seconds } from "../../clock.js";
import type { Direction } from "../../dsl/actions.js";
import type { JourneyApp } from "../../dsl/journey.js";
import type { Point } from "../../dsl/targets.js";
import { Halt } from "../../halt.js";
import type { Capture, Click, Desktop, Homes } from "../desktop.js";
import { AppProcess, type Processes } from "./app-process.js";
import { AppWindows } from "./app-windows.js";
import { Camera } from "./camera.js";
import { Clipboard } from "./clipboard.js";
import type { Connection } from "./connection.js";
import { Keyboard } from "./keyboard.js";
import { Observer } from "./observer.js";
import { CATCH_UP, Pinger } from "./pinger.js";
import { Pointer } from "./pointer.js";
import { focusChain, listWindows, noSuchWindow, type Window } from "./windows.js";

const CLOSE_LIMIT_MS = 2000;
/** For one read. A caller asks again until there is no more. */
const STDERR_BYTES = 512 * 1024;

/** Drives an app over an X connection. A subclass says where the display is, and where the app's processes run. */
export abstract class X11Driver implements Desktop {
  protected readonly failed = new AbortController();
  readonly signal: AbortSignal = this.failed.signal;
  abstract readonly attached: boolean;
  exitExpected = false;
  protected process?: AppProcess;
  #x!: Connection;
  #clipboard!: Clipboard;
  #observer!: Observer;
  #windows!: AppWindows;
  #keyboard?: Keyboard;
  #pointer!: Pointer;
  #pinger!: Pinger;
  /** How much of the app's stderr has been given out. */
  #stderrBytes = 0;

  constructor(private readonly app: JourneyApp | undefined) {}

  abstract open(signal: AbortSignal): Promise<Homes>;
  abstract close(): Promise<void>;
  /** Up to `most` bytes of the app's stderr, from `start` on. */
  protected abstract readStderr(start: number, most: number): Promise<Buffer>;
  protected abstract processesOf(app: JourneyApp, env: Record<string, string>): Processes;

  /** `alone`: nothing but the app runs on this display. */
  protected async drive(x: Connection, alone: boolean): Promise<void> {
    this.#x = x;
    x.lost.addEventListener("abort", () => this.failed.abort(x.lost.reason));
    const xtest = await x.ask<XTest>((client, reply) => client.require("xtest", reply));
    this.#pinger = new Pinger(x);
    this.#keyboard = await Keyboard.open(x, xtest, this.#pinger);
    this.#pointer = new Pointer(x, xtest, this.#pinger);
    this.#clipboard = new Clipboard(x);
    this.#windows = new AppWindows(x, this.app?.window, alone);
    this.#observer = new Observer(x, await Camera.open(x), this.#windows);
  }

  protected get isDriving(): boolean {
    return this.#keyboard !== undefined;
  }

  protected mainWindow(): Promise<Window | undefined> {
    return this.#windows.main();
  }

  protected restoreKeyboard(): Promise<void> {
    return this.#keyboard!.restore();
  }

  async launch(env: Record<string, string>, signal: AbortSignal): Promise<void> {
    const { app } = this;
    if (!app) return;
    const processes = this.processesOf(app, env);
    this.#windows.isAppProcess = (pid) => processes.includes(pid);
    this.process = new AppProcess(processes, {
      hasWindow: async () => (await this.#windows.list()).length > 0,
      onExit: async (halt, isClean) => (isClean && this.exitExpected) || this.#blameApp(halt),
    });
    if (await this.#windows.main()) this.process.adopt();
    else await this.#start(app, signal);
  }

  async restart(signal: AbortSignal): Promise<void> {
    const { app } = this;
    if (!app?.command) throw new Halt("setup", "restart() needs an APP with a command.");
    await this.process!.stop();
    if (!(await this.windowCloses(signal))) {
      throw new Halt("setup", "restart() cannot stop an app that cuestep did not start.");
    }
    await this.#start(app, signal);
  }

  protected async windowCloses(signal: AbortSignal): Promise<boolean> {
    return Boolean(await poll(CLOSE_LIMIT_MS, signal, async () => !(await this.#windows.main())));
  }

  get hasExited(): boolean {
    return this.process?.hasExited ?? false;
  }

  async #start(app: JourneyApp, signal: AbortSignal): Promise<void> {
    const process = this.process!;
    if (app.command) await process.start(signal);
    if (!(await poll(app.startMs, signal, () => this.#windows.main()))) {
      const missing = noSuchWindow(app.window, seconds(app.startMs), await listWindows(this.#x));
      throw new Halt("timeout", missing + (await process.lastWords()));
    }
    process.hasShown = true;
    if (!app.command) process.adopt();
  }

  capture(): Promise<Capture> {
    return this.#observer.capture();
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
    const [own, focused] = await Promise.all([this.#windows.list(), focusChain(this.#x)]);
    // The keyboard may be with another program, which says nothing of the app.
    const other = own.some(({ id }) => focused.includes(id)) ? undefined : own.at(-1)?.id;
    return own.length > 0 && (await this.#pinger.ping(CATCH_UP, undefined, other)) === "silent";
  }

  async newStderr(): Promise<string> {
    const bytes = await this.readStderr(this.#stderrBytes, STDERR_BYTES);
    const end = bytes.lastIndexOf("\n") + 1 || (bytes.length === STDERR_BYTES ? STDERR_BYTES : 0);
    this.#stderrBytes += end;
    return bytes.toString("utf8", 0, end);
  }

  /** An app also exits when its X server does, and the news of that may come second. */
  #blameApp(halt: Halt): Promise<void> {
    return this.#x.sync().then(
      () => this.failed.abort(halt),
      (lost: unknown) => this.failed.abort(lost),
    );
  }
}
