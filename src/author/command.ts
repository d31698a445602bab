import { existsSync } from "node:fs";
import { UsageError, messageOf } from "../base/errors.js";
import { shellLine } from "../base/text.js";
import { ANY_WINDOW, type JourneyApp } from "../dsl/valid.js";
import { checkApp } from "../journeys/loose-parts.js";
import { splitCommand } from "../journeys/plain/command-line.js";

export interface AppFlags {
  url?: string;
  window?: string;
  lang?: string;
}

/** The app that the words after `--` start, for the command called `name`. With no `window`, any window is its own. */
export function appOf(name: string, words: string[], { url, window, lang }: AppFlags): JourneyApp {
  if (words.length === 0 && url === undefined) throw new UsageError("Give the app's command after --, or its --url.");
  if (words.length === 0) return checkApp({ url, window, lang });
  if (words[0]!.startsWith("-")) throw new UsageError(`${name} has no option ${words[0]}.`);
  let given: ReturnType<typeof splitCommand>;
  try {
    given = splitCommand(words.length === 1 && !existsSync(words[0]!) ? words[0]! : shellLine(words));
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
  return checkApp({ ...given, url, window: window ?? ANY_WINDOW, lang });
}
