import type { JourneyApp } from "../../dsl/journey.js";
import { variableOf } from "../../process/stat.js";
import type { Homes } from "../desktop.js";
import type { Recording } from "../recorder.js";
import { appOutput, appStderr, type AppOutput } from "./app-output.js";
import type { Processes } from "./app-process.js";
import { X11Driver } from "./driver.js";
import { copyHome } from "./home.js";
import { LocalProcesses } from "./local-processes.js";
import { recordScreen } from "./screen-recording.js";
import type { Size } from "./services.js";
import { Session } from "./session.js";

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

/** A display on this machine. */
export class X11Desktop extends X11Driver {
  readonly #session = new Session((halt) => this.failed.abort(halt));
  readonly attached: boolean;
  /** The display that is still up after `close`, with what the run started on it. */
  keptDisplay?: string;

  constructor(private readonly options: X11Options) {
    super(options.app);
    this.attached = options.display !== undefined;
  }

  /** The display's name, once it is open. */
  get display(): string {
    return this.#session.x.name;
  }

  async open(signal: AbortSignal): Promise<Homes> {
    const { display, size } = this.options;
    await (display === undefined ? this.#session.start(size, signal) : this.#session.attach(display, signal));
    const { x, env } = this.#session;
    await this.drive(x, !this.attached);
    // Xvfb starts with the pointer in the middle of the screen, where the app's window is about to open.
    if (!this.attached) await this.park();
    if (this.options.seedHome && !this.#session.wasKept) await copyHome(this.options.seedHome, env.HOME!);
    return { own: env.HOME!, app: variableOf((await this.mainWindow())?.pid, "HOME") ?? env.HOME! };
  }

  protected readStderr(start: number, most: number): Promise<Buffer> {
    return appStderr(this.#session.scope!, start, most);
  }

  protected processesOf(app: JourneyApp, env: Record<string, string>): Processes {
    return new LocalProcesses(this.#session, app, env);
  }

  async record(file: string, signal: AbortSignal): Promise<Recording> {
    const { env, x } = this.#session;
    return recordScreen(env, await x.size(x.root), file, signal);
  }

  /** Stops the app, so that it has written what it will, and copies its home. */
  async saveHome(to: string): Promise<void> {
    await this.process?.stop();
    await copyHome(this.#session.env.HOME!, to);
  }

  async close(): Promise<void> {
    const session = this.#session;
    this.process?.release();
    try {
      if (session.scope) this.options.onAppOutput(appOutput(session.scope));
      if (!this.isDriving) return;
      if (this.attached || this.options.keep) await this.restoreKeyboard();
      if (this.options.keep) await session.keep();
      if (this.options.keep || session.wasKept) this.keptDisplay = this.display;
    } catch {
      // The display has gone, so there is nothing to restore or keep.
    } finally {
      await session.close();
    }
  }
}
