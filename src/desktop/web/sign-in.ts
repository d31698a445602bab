import type { BrowserContext } from "playwright-core";
import { abortable } from "../../base/clock.js";
import { Halt } from "../../base/halt.js";
import { plainUrl } from "../../base/urls.js";
import { Scope } from "../../process/scope.js";
import { causeOf, startBrowser } from "./browser.js";
import { findBrowser } from "./find-browser.js";
import { saveStorage } from "./storage.js";

/** The person is done when `done` resolves, or they close the last tab. Gives the number of cookies and stores. */
export async function signIn(url: string, home: string, done: Promise<unknown>, signal: AbortSignal): Promise<number> {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform === "linux" && !DISPLAY && !WAYLAND_DISPLAY)
    throw new Halt(
      "setup",
      "There is no display to open a browser on. Sign in on a machine with a screen, and copy the home.",
    );
  const program = findBrowser({ needsWindow: true });
  const scope = Scope.create();
  let own: BrowserContext | undefined;
  try {
    own = await startBrowser(program, scope, process.env);
    // A browser ends with its last window, and takes its cookies along. So its first window stays, out of the way.
    const context = await own.browser()!.newContext({ viewport: null });
    await minimise(own);
    const closed = new Promise<void>((resolve) => {
      context.on("page", (page) => page.on("close", () => context.pages().length === 0 && resolve()));
    });
    const page = await context.newPage();
    await abortable(page.goto(url, { waitUntil: "commit" }), signal).catch((error: unknown) => {
      throw new Halt("setup", `${plainUrl(url)} could not be opened: ${causeOf(error).replace(/ at \S+$/, "")}.`);
    });
    await abortable(Promise.race([done, closed]), signal);
    return await saveStorage(context, home).catch(() => {
      throw new Halt(
        "setup",
        "The browser was quit before its cookies were read. Close only its window, or press Enter.",
      );
    });
  } finally {
    await own?.close().catch(() => undefined);
    await scope.close();
  }
}

async function minimise(context: BrowserContext): Promise<void> {
  const cdp = await context.newCDPSession(context.pages()[0]!);
  const { windowId } = await cdp.send("Browser.getWindowForTarget");
  await cdp.send("Browser.setWindowBounds", { windowId, bounds: { windowState: "minimized" } });
}
