import { homedir } from "node:os";
import path from "node:path";
import { Halt } from "../../base/halt.js";
import { Scope } from "../../process/scope.js";
import { appOutput, appStderr } from "../app-output.js";
import { WindowedApp } from "../app/app-host.js";
import { LocalProcesses } from "../app/local-processes.js";
import type { Desktop, DesktopOptions, OpenDesktop } from "../desktop.js";
import { TREE_ON, desktopEnvironment } from "../environment.js";
import { focusApp } from "../focus.js";
import { copyHome } from "../home.js";
import { recordFrames } from "../record-frames.js";
import { nativeInput } from "./input.js";
import { Keyboard } from "./keyboard.js";
import { openLibrary } from "./library.js";
import { NativeScreen } from "./screen.js";
import { NativeTree } from "./tree.js";
import { View } from "./view.js";
import { Windows } from "./windows.js";

/** This machine's own desktop, through xa11y. It is the same code on macOS, Windows and Linux. */
export class NativeDesktop implements Desktop {
  readonly #failed = new AbortController();
  readonly signal: AbortSignal = this.#failed.signal;
  readonly attached: boolean;
  #scope?: Scope;
  #app?: WindowedApp;
  #keyboard?: Keyboard;

  constructor(private readonly options: DesktopOptions) {
    this.attached = !options.app?.command;
  }

  async open(): Promise<OpenDesktop> {
    const { app, seedHome } = this.options;
    if (!app) throw new Halt("setup", "--native needs an app's command or window, since it reads no other window.");
    const library = await openLibrary();
    const scope = (this.#scope = Scope.create());
    const env: NodeJS.ProcessEnv = { ...desktopEnvironment(scope), ...sessionVariables() };
    const windows = new Windows(library, app.window);
    if (app.command) await windows.ignoreRunningApps();
    const screen = new NativeScreen(library, windows, app.window, await View.around(library));
    const device = library.inputSim();
    this.#keyboard = new Keyboard(library, device, windows);
    const ownDesktop = { scope, env, ensureBus: () => Promise.resolve() };
    this.#app = new WindowedApp(windows, {
      app,
      processesOf: (own, variables) => new LocalProcesses(ownDesktop, own, variables),
      readStderr: (start, most) => appStderr(scope, start, most),
      // A system may open a new window behind the one in use.
      afterShown: (signal) => focusApp(windows, signal),
      onFailure: (reason) => this.#failed.abort(reason),
    });
    if (seedHome) await copyHome(seedHome, env.HOME!);
    return {
      screen,
      input: nativeInput(device, this.#keyboard, windows, screen),
      app: this.#app,
      homes: { own: env.HOME!, app: this.attached ? homedir() : env.HOME! },
      tree: app.tree === false ? undefined : new NativeTree(windows, screen),
      record: (file) => recordFrames(screen, file),
    };
  }

  async close(): Promise<void> {
    const scope = this.#scope;
    this.#scope = undefined;
    if (!scope) return;
    this.#app?.release();
    this.options.onAppOutput?.(appOutput(scope));
    await Promise.all([this.#keyboard?.restoreClipboard(), scope.close()]);
  }
}

/** On Linux, what leads an app with a home of its own to the user's display and buses. */
function sessionVariables(): NodeJS.ProcessEnv {
  const { DISPLAY, DBUS_SESSION_BUS_ADDRESS, XAUTHORITY = path.join(homedir(), ".Xauthority") } = process.env;
  return process.platform === "linux" ? { DISPLAY, DBUS_SESSION_BUS_ADDRESS, XAUTHORITY, ...TREE_ON } : {};
}
