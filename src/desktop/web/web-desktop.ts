import { within } from "../../base/clock.js";
import type { Halt } from "../../base/halt.js";
import { withHome } from "../../base/paths.js";
import { Scope } from "../../process/scope.js";
import { appOutput } from "../app-output.js";
import type { Desktop, DesktopOptions, OpenDesktop } from "../desktop.js";
import { appEnvironment, desktopEnvironment } from "../environment.js";
import { copyHome } from "../home.js";
import { recordFrames } from "../record-frames.js";
import { WebAppHost } from "./app-host.js";
import { startBrowser } from "./browser.js";
import { findBrowser } from "./find-browser.js";
import { WebInput } from "./input.js";
import { OpenBrowser } from "./open-browser.js";
import { WebScreen } from "./screen.js";

/** After this, the scope's janitor ends the browser. */
const CLOSE_LIMIT_MS = 3000;

/** A headless browser, for an app with a `url`. */
export class WebDesktop implements Desktop {
  readonly #failed = new AbortController();
  readonly signal: AbortSignal = this.#failed.signal;
  readonly attached = false;
  #open?: { scope: Scope; browser: Promise<OpenBrowser>; host: WebAppHost };
  #closed?: Promise<void>;

  constructor(private readonly options: DesktopOptions) {}

  /** The browser goes on starting beside SETUP and the app's server. */
  async open(): Promise<OpenDesktop> {
    const { size, seedHome, pageListener: listener } = this.options;
    const app = this.options.app!;
    const program = findBrowser();
    const scope = Scope.create();
    const env = desktopEnvironment(scope);
    const home = env.HOME!;
    const onFailure = (halt: Halt): void => void (this.#closed ?? this.#failed.abort(halt));
    const folder = withHome(app.cwd, home);
    const parts = { scope, size, home, folder, listener, onFailure, onLastClosed: () => host.noteLastTabClosed() };
    // The browser keeps the user's own home, which has their fonts and the certificates that they trust.
    const browser = startBrowser(program, scope, appEnvironment(process.env), size).then(
      (context) => new OpenBrowser(context, parts),
    );
    browser.catch(onFailure);
    const host: WebAppHost = new WebAppHost(app, browser, scope, env, onFailure);
    this.#open = { scope, browser, host };
    if (seedHome) await copyHome(seedHome, home);

    const screen = new WebScreen(browser);
    return {
      screen,
      input: new WebInput(browser),
      app: host,
      homes: { own: home, app: home },
      tree: app.tree === false ? undefined : screen,
      readClipboard: async () => ({ text: await (await browser).standIn.readClipboard() }),
      record: (file) => recordFrames(screen, file),
    };
  }

  close(): Promise<void> {
    return (this.#closed ??= this.#close());
  }

  async #close(): Promise<void> {
    if (!this.#open) return;
    const { scope, browser, host } = this.#open;
    const ended = browser.then(({ context }) => context.close());
    try {
      this.options.onAppOutput?.(appOutput(scope));
    } catch {
      // The runs folder has gone, which the run has halted for.
    }
    await Promise.allSettled([within(CLOSE_LIMIT_MS, ended, () => undefined), host.stopServer()]);
    await scope.close();
  }
}
