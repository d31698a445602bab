import { writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { UsageError } from "../base/errors.js";
import { Halt } from "../base/halt.js";
import { isWebUrl } from "../base/urls.js";
import { signInByHand } from "../desktop/registry.js";
import { checkReplaceable, replaceSavedHome } from "../suite/saved-home.js";

/** Has a person sign in, and saves that as a home. */
export async function auth(url: string, output: string | undefined, signal: AbortSignal): Promise<void> {
  if (!isWebUrl(url)) throw new UsageError(`Give a URL that starts with http:// or https://. "${url}" is not one.`);
  const home = output ?? path.join("homes", new URL(url).host.replaceAll(/[^\w.-]+/g, "-") || "local");
  checkReplaceable(home, "auth");
  const say = (text: string): void => void process.stderr.write(`${text}\n`);
  const lines = createInterface({ input: process.stdin, terminal: false });
  const entered = new Promise((resolve) => lines.once("line", resolve));
  say("Sign in, in the browser that opens. Then close its window, or press Enter here.");
  await replaceSavedHome(home, async (draft) => {
    const stored = await signInByHand(url, draft, entered, signal);
    if (stored === 0)
      throw new Halt("setup", "The page has stored no cookie and nothing else, so nobody is signed in.");
    writeFileSync(path.join(draft, ".gitignore"), "*\n");
  }).finally(() => lines.close());
  say(`Saved ${home}, which only you can read and git ignores. Name it as the \`home\` of an App.`);
}
