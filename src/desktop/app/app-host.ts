import { poll, seconds } from "../../base/clock.js";
import { Halt } from "../../base/halt.js";
import type { JourneyApp } from "../../dsl/valid.js";
import { newLinesOf } from "../app-output.js";
import type { AppHost } from "../desktop.js";
import { noSuchWindow } from "../titles.js";
import { AppProcess, type Processes } from "./app-process.js";

const CLOSE_LIMIT_MS = 2000;

interface HostWindow {
  title: string;
  pid?: number;
}

/** What a desktop tells of the windows on it. */
export interface HostWindows {
  /** The topmost window whose title is the app's. */
  main(): Promise<HostWindow | undefined>;
  /** The app's. */
  list(): Promise<HostWindow[]>;
  listAll(): Promise<HostWindow[]>;
  /** A sentence to append, if a window can be open and not be listed. */
  readonly whyUnlisted?: string;
  isHung(): Promise<boolean>;
  /** Throws if the desktop has gone. */
  sync(): Promise<void>;
  /** On a shared desktop: is given what tells the app's helpers, whose windows are the app's too. */
  countHelpers?(isAppProcess: (pid: number) => Promise<boolean>): void;
}

/** Which app it is, and where its processes run. */
export interface AppHostOptions {
  app?: JourneyApp;
  processesOf: (app: JourneyApp, env: Record<string, string>) => Processes;
  /** Up to `most` bytes of the app's stderr, from `start` on. */
  readStderr: (start: number, most: number) => Promise<Buffer>;
  beforeLaunch?: () => Promise<void>;
  /** Is called once the app's window has opened, or has failed to. */
  afterStart?: () => Promise<void>;
  /** Is called once the app's window has been found. */
  afterShown?: (signal: AbortSignal) => Promise<void>;
  /** The app has exited, or the display has gone. */
  onFailure: (reason: unknown) => void;
}

/** Starts and follows an app that has windows on a desktop. */
export class WindowedApp implements AppHost {
  exitExpected = false;
  #process?: AppProcess;
  #processes?: Processes;
  readonly #newStderr = newLinesOf((start, most) => this.options.readStderr(start, most));

  constructor(
    private readonly windows: HostWindows,
    private readonly options: AppHostOptions,
  ) {}

  async launch(env: Record<string, string>, signal: AbortSignal): Promise<void> {
    const { app } = this.options;
    await this.options.beforeLaunch?.();
    if (!app) return;
    const processes = this.options.processesOf(app, env);
    this.#processes = processes;
    this.windows.countHelpers?.(async (pid) => (await processes.pids()).includes(pid));
    this.#process = new AppProcess(processes, {
      hasWindow: async () => (await this.windows.list()).length > 0,
      onExit: async (halt, isClean) => (isClean && this.exitExpected) || this.#blameApp(halt),
    });
    if (await this.windows.main()) this.#process.adopt();
    else await this.#start(app, signal);
    await this.options.afterShown?.(signal);
  }

  async restart(signal: AbortSignal): Promise<void> {
    const { app } = this.options;
    if (!app?.command) throw new Halt("setup", "restart() needs an APP with a command.");
    await this.#process!.stop();
    if (!(await this.windowCloses(signal))) {
      throw new Halt("setup", "restart() cannot stop an app that cuestep did not start.");
    }
    await this.#start(app, signal);
    await this.options.afterShown?.(signal);
  }

  async stop(): Promise<void> {
    await this.#process?.stop();
  }

  /** Stops watching the app, and leaves it as it is. */
  release(): void {
    this.#process?.release();
  }

  /** Those that the run has started. */
  async pids(): Promise<number[]> {
    return (await this.#processes?.pids()) ?? [];
  }

  mainWindow(): Promise<HostWindow | undefined> {
    return this.windows.main();
  }

  async windowCloses(signal: AbortSignal): Promise<boolean> {
    return Boolean(await poll(CLOSE_LIMIT_MS, signal, async () => !(await this.windows.main())));
  }

  get hasExited(): boolean {
    return this.#process?.hasExited ?? false;
  }

  async #start(app: JourneyApp, signal: AbortSignal): Promise<void> {
    const process = this.#process!;
    const open = async (): Promise<HostWindow | undefined> => {
      if (app.command) await process.start(signal);
      return poll(app.startMs, signal, () => this.windows.main());
    };
    if (!(await open().finally(this.options.afterStart))) {
      const missing = noSuchWindow(app.window, seconds(app.startMs), await this.windows.listAll());
      throw new Halt("timeout", missing + (this.windows.whyUnlisted ?? "") + (await process.lastWords()));
    }
    process.hasShown = true;
    if (!app.command) process.adopt();
  }

  isHung(): Promise<boolean> {
    return this.windows.isHung();
  }

  newStderr(): Promise<string> {
    return this.#newStderr();
  }

  /** An app also exits when its desktop does, and the news of that may come second. */
  #blameApp(halt: Halt): Promise<void> {
    return this.windows.sync().then(
      () => this.options.onFailure(halt),
      (lost: unknown) => this.options.onFailure(lost),
    );
  }
}
