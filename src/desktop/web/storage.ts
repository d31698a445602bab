import { existsSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { BrowserContext } from "playwright-core";
import { Halt } from "../../base/halt.js";
import { STORAGE_FILE } from "../page.js";
import { causeOf } from "./browser.js";

export async function loadStorage(context: BrowserContext, home: string): Promise<void> {
  const file = path.join(home, STORAGE_FILE);
  if (!existsSync(file)) return;
  await context.setStorageState(file).catch((error: unknown) => {
    // A parser's complaint may quote the file, and so a cookie.
    const why = /JSON|Unexpected/.test(causeOf(error)) ? "it is not JSON" : causeOf(error);
    throw new Halt("setup", `The home's ${STORAGE_FILE} cannot be used: ${why}. Save the home again.`);
  });
}

/** Gives the number of cookies and stores that it holds. */
export async function saveStorage(context: BrowserContext, home: string): Promise<number> {
  const file = path.join(home, STORAGE_FILE);
  const state = await context.storageState({ indexedDB: true });
  // A file that is there would keep its mode.
  rmSync(file, { force: true });
  writeFileSync(file, `${JSON.stringify(state, null, 2)}\n`, { mode: 0o600 });
  return state.cookies.length + state.origins.length;
}
