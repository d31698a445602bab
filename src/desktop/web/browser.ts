import { mkdirSync } from "node:fs";
import type * as Playwright from "playwright-core";
import type { Size } from "../../base/boxes.js";
import { requireCached } from "../../base/code-cache.js";
import { messageOf } from "../../base/errors.js";
import { Halt } from "../../base/halt.js";
import { plain } from "../../base/text.js";
import type { Scope } from "../../process/scope.js";

const START_LIMIT_MS = 60_000;
const MOST_LINES = 5;

export function loadPlaywright(): typeof Playwright {
  return requireCached("playwright-core") as typeof Playwright;
}

/** Starts a browser whose profile and processes are the scope's. With no `size`, it has a window. */
export async function startBrowser(
  program: string,
  scope: Scope,
  env: NodeJS.ProcessEnv,
  size?: Size,
): Promise<Playwright.BrowserContext> {
  const { chromium } = loadPlaywright();
  mkdirSync(scope.path("tmp"), { recursive: true });
  try {
    return await chromium.launchPersistentContext(scope.path("profile"), {
      executablePath: program,
      env: scope.marked({ ...env, TMPDIR: scope.path("tmp") }),
      artifactsDir: scope.path("artifacts"),
      headless: size !== undefined,
      viewport: size ?? null,
      permissions: ["clipboard-write"],
      // With all of a tab's frames in one process, one snapshot has them all.
      args: size ? ["--disable-site-isolation-trials"] : [],
      timeout: START_LIMIT_MS,
      ...{ handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false },
    });
  } catch (error) {
    const said = new Set(plain(messageOf(error)).match(/(?<=\[err\] ).+/g));
    const why = said.size > 0 ? `Its last stderr:\n${[...said].slice(-MOST_LINES).join("\n")}` : causeOf(error);
    throw new Halt("setup", `The browser ${program} could not be started. ${why}`);
  }
}

/** An error of Playwright's, without the name of the call and its log. */
export function causeOf(error: unknown): string {
  return messageOf(error)
    .split("\n")[0]!
    .replace(/^\w+\.\w+: /, "");
}
