import { variableOf } from "../../process/stat.js";
import { appOutput, appStderr } from "../app-output.js";
import { LocalProcesses } from "../app/local-processes.js";
import type { Desktop, DesktopOptions, OpenDesktop } from "../desktop.js";
import { copyHome } from "../home.js";
import { Display } from "./display.js";
import { drive, type X11Driver } from "./driver.js";
import { InputTap } from "./input-tap.js";
import { recordScreen } from "./screen-recording.js";
import type { SpareDisplays } from "./spares.js";

/** A display on this machine. */
export class X11Desktop implements Desktop {
  readonly #failed = new AbortController();
  readonly signal: AbortSignal = this.#failed.signal;
  readonly attached: boolean;
  keptDisplay?: string;
  readonly #display: Display;
  #driver?: X11Driver;

  /** With no `address` to attach to, it starts a display of its own. */
  constructor(
    private readonly address: string | undefined,
    private readonly options: DesktopOptions,
    private readonly spares?: SpareDisplays,
  ) {
    this.attached = address !== undefined;
    this.#display = new Display((halt) => this.#failed.abort(halt), options);
  }

  /** The display's name, once it is open. */
  get name(): string {
    return this.#display.x.name;
  }

  async open(signal: AbortSignal): Promise<OpenDesktop> {
    const { app, size, seedHome } = this.options;
    const display = this.#display;
    if (this.address === undefined) await display.start(size, signal, await this.spares?.take());
    else await display.attach(this.address, signal);
    const { x, env, buses } = display;
    const driver = await drive(x, {
      ...{ app, buses, isAlone: !this.attached, isPrivate: !this.attached || display.wasKept },
      processesOf: (own, variables) => new LocalProcesses(display, own, variables),
      readStderr: (start, most) => appStderr(display.scope!, start, most),
      onFailure: (reason) => this.#failed.abort(reason),
    });
    this.#driver = driver;
    // Xvfb starts with the pointer in the middle of the screen, where the app's window is about to open.
    if (!this.attached) await driver.input.park();
    if (seedHome && !display.wasKept) await copyHome(seedHome, env.HOME!);
    const running = await driver.app.mainWindow();
    return {
      ...driver,
      homes: { own: env.HOME!, app: variableOf(running?.pid, "HOME") ?? env.HOME! },
      addresses: () => display.addresses,
      record: async (file, stop) => recordScreen(env, await x.size(x.root), file, stop),
      listen: (hear) => InputTap.open(x.name, app!.window, hear),
    };
  }

  async close(): Promise<void> {
    const display = this.#display;
    const { keep, onAppOutput } = this.options;
    this.#driver?.app.release();
    try {
      if (display.scope) onAppOutput?.(appOutput(display.scope));
      if (!this.#driver) return;
      if (this.attached || keep) await this.#driver.input.restoreKeyboard();
      if (keep) await display.keep();
      if (keep || display.wasKept) this.keptDisplay = this.name;
    } catch {
      // The display has gone, so there is nothing to restore or keep.
    } finally {
      await display.close();
    }
  }
}
