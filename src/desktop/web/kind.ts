import type { JourneyApp } from "../../dsl/valid.js";
import type { Desktop, DesktopOptions } from "../desktop.js";
import type { Server } from "./server.js";

export { findBrowser } from "./find-browser.js";

export async function browserDesktop(options: DesktopOptions): Promise<Desktop> {
  return new (await import("./web-desktop.js")).WebDesktop(options);
}

export async function loadBrowserCode(): Promise<void> {
  const [{ loadPlaywright }] = await Promise.all([import("./browser.js"), import("./web-desktop.js")]);
  loadPlaywright();
}

/** Opens a browser window for a person, and saves its cookies and storage in `home` once they are done. */
export async function signInByHand(
  url: string,
  home: string,
  done: Promise<unknown>,
  signal: AbortSignal,
): Promise<number> {
  return (await import("./sign-in.js")).signIn(url, home, done, signal);
}

/** Starts a web app's server alone, with this home. */
export async function startServer(
  app: JourneyApp,
  home: string,
  env: Record<string, string>,
  signal: AbortSignal,
): Promise<Server> {
  return (await import("./server.js")).startServerAlone(app, home, env, signal);
}
