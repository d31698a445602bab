import type { Request } from "playwright-core";
import { abortable, poll, seconds, within } from "../../base/clock.js";
import { AppExit, Halt } from "../../base/halt.js";
import { isSameSite, isWebUrl, plainUrl } from "../../base/urls.js";
import type { JourneyApp } from "../../dsl/valid.js";
import type { Scope } from "../../process/scope.js";
import { appStderr, newLinesOf } from "../app-output.js";
import type { AppHost } from "../desktop.js";
import { hasTitle, noSuchWindow } from "../titles.js";
import { causeOf } from "./browser.js";
import type { OpenBrowser } from "./open-browser.js";
import { Server } from "./server.js";
import { loadStorage, saveStorage } from "./storage.js";

/** A page that is drawn is not held up for longer by a picture or a script from a slow host. */
const LOAD_MS = 10_000;
const HINTS: Record<string, string> = {
  ERR_CONNECTION_REFUSED: "Nothing is listening there. Start the app's server, or give the APP a command that does.",
  ERR_NAME_NOT_RESOLVED: "No host has that name.",
  ERR_FILE_NOT_FOUND: "There is no such file.",
  ERR_UNSAFE_PORT: "Browsers do not use that port. Serve the app on another.",
  ERR_CERT_AUTHORITY_INVALID: "The browser does not trust its certificate.",
};

/** A web app's life: its server, if the run starts that, and its pages. */
export class WebAppHost implements AppHost {
  exitExpected = false;
  hasExited = false;
  readonly newStderr = newLinesOf((start, most) => appStderr(this.scope, start, most));
  #server?: Server;
  #env: NodeJS.ProcessEnv = {};

  constructor(
    private readonly app: JourneyApp,
    private readonly browser: Promise<OpenBrowser>,
    private readonly scope: Scope,
    /** The server's, with the run's `HOME`. */
    private readonly inherited: NodeJS.ProcessEnv,
    private readonly onFailure: (halt: Halt) => void,
  ) {}

  async launch(env: Record<string, string>, signal: AbortSignal): Promise<void> {
    this.#env = { ...this.inherited, ...env };
    const stored = this.browser.then(({ context }) => loadStorage(context, this.inherited.HOME!));
    await abortable(Promise.all([this.#startServer(signal), stored]), signal);
    await this.#openFirstPage(signal);
  }

  async restart(signal: AbortSignal): Promise<void> {
    const { tabs, standIn } = await this.browser;
    await abortable(tabs.renew(), signal);
    standIn.forget();
    this.hasExited = false;
    await this.stopServer();
    await this.#startServer(signal);
    await this.#openFirstPage(signal);
  }

  async goTo(address: string, signal: AbortSignal): Promise<void> {
    const browser = await this.browser;
    const { startMs, url: first } = this.app;
    const url = URL.canParse(address, first) ? new URL(address, first).href : address;
    const name = plainUrl(url);
    // A model or a page's text may have made this address, and must not be led to a file of this machine by it.
    if (!isWebUrl(url) || (url.startsWith("file:") && !first!.startsWith("file:")))
      throw new Halt("setup", `goTo() takes an http or https URL, or a path in the app, and ${name} is neither.`);
    const tab = await browser.tabs.front();
    if (!tab) throw new Halt("setup", "The app's last tab has closed. Use restart() to open it again.");
    browser.tell({ type: "goTo", url });
    const load = async (): Promise<void> => {
      await tab.page.goto(url, { waitUntil: "commit", timeout: startMs }).catch((error: unknown) => {
        if (error instanceof Error && error.name === "TimeoutError")
          throw new Halt("timeout", `${name} did not answer in ${seconds(startMs)}.`);
        const why = /ERR_\w+/.exec(causeOf(error))?.[0] ?? causeOf(error);
        if (why === "Download is starting") return;
        throw new Halt("setup", `${name} could not be opened: ${why}. ${HINTS[why] ?? ""}`.trim());
      });
      await tab.page.waitForLoadState("load", { timeout: LOAD_MS }).catch(() => undefined);
      await tab.camera.shoot();
    };
    await abortable(tab.camera.holdDuring(tab.unlessBlocked(load())), signal);
  }

  async confine(onRefused: (url: string) => void): Promise<void> {
    const { context } = await this.browser;
    await context.route(
      ({ href }) => !isSameSite(href, this.app.url!),
      (route, request) => {
        if (!isForTab(request)) return route.continue();
        onRefused(request.url());
        return route.abort("aborted");
      },
    );
  }

  /** Writes the cookies and storage into the home. */
  async stop(): Promise<void> {
    const { context, downloads } = await this.browser;
    const saved = Promise.all([downloads, saveStorage(context, this.inherited.HOME!)]);
    await within(this.app.startMs, saved, () => {
      throw new Halt("timeout", "The page did not give its storage. It may be hung, or have an alert open.");
    });
    await this.stopServer();
  }

  async stopServer(): Promise<void> {
    await this.#server?.stop();
  }

  async isHung(): Promise<boolean> {
    return (await (await (await this.browser).tabs.front())?.isHung()) ?? false;
  }

  noteLastTabClosed(): void {
    if (!this.exitExpected) this.onFailure(new AppExit("The app has closed its last tab.", false));
    this.hasExited = true;
  }

  async #startServer(signal: AbortSignal): Promise<void> {
    if (!this.app.command) return;
    signal.throwIfAborted();
    this.#server = new Server(this.app, this.onFailure, this.scope);
    await this.#server.start(this.#env, signal);
  }

  async #openFirstPage(signal: AbortSignal): Promise<void> {
    const { url, window, startMs } = this.app;
    const { tabs } = await this.browser;
    await this.goTo(url!, signal);
    const isTitled = await poll(startMs, signal, async () => {
      await tabs.readTitles();
      return tabs.all.some((tab) => hasTitle(tab, window));
    });
    if (!isTitled) throw new Halt("timeout", noSuchWindow(window, seconds(startMs), tabs.all));
  }
}

function isForTab(request: Request): boolean {
  try {
    return request.isNavigationRequest() && !request.frame().parentFrame();
  } catch {
    // The first request of a new tab has no frame yet.
    return true;
  }
}
