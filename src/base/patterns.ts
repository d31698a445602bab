import { Script, createContext } from "node:vm";
import { seconds } from "./clock.js";
import { Halt } from "./halt.js";

/** A sound pattern searches a full screen of text in under a millisecond. */
const SEARCH_LIMIT_MS = 1000;

// Nothing but a script's own time limit can stop a RegExp in mid-search.
const script = new Script("search()");
let context: { search?: () => unknown } | undefined;

/** Runs a search with a user's RegExp, and halts if it takes so long that it may never end. */
export function bounded<T>(pattern: RegExp, search: () => T): T {
  context ??= createContext();
  context.search = search;
  try {
    return script.runInContext(context, { timeout: SEARCH_LIMIT_MS }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new Halt(
      "timeout",
      `The pattern ${String(pattern)} was still searching after ${seconds(SEARCH_LIMIT_MS)}. ` +
        "A repeat inside a repeat, as in (a+)+, can take for ever: write it with one.",
    );
  }
}

export function hasMatch(text: string, pattern: RegExp): boolean {
  return bounded(pattern, () => text.search(pattern) >= 0);
}

/** A copy that finds every match, whatever flags the user gave it. */
export function everywhere({ source, flags }: RegExp): RegExp {
  return new RegExp(source, `${flags.replaceAll(/[gy]/g, "")}g`);
}
