import path from "node:path";
import { inspect, isDeepStrictEqual } from "node:util";
import { hasMatch } from "../../base/patterns.js";
import { didYouMean } from "../../base/suggest.js";
import type { Context } from "../steps.js";

/** A step's `check`. It throws what it got, for the halt to show, and the runner asks it again until `settleMs` is up. */
export type Check = (ctx: Context) => Promise<boolean>;

/** What to check, or a function that says so from the context: for captured text, say. */
export type Spec<T> = T | ((ctx: Context) => T);

/** What a result must be. All that are given must hold. */
export interface Expected {
  /** The whole result. A text is compared less one final line end, or as JSON if this is no string. */
  equals?: unknown;
  /** Part of the result, or a pattern for it. */
  contains?: string | RegExp;
}

/** One attempt may take this long, so that a server which hangs is asked again, and is the app's failure. */
export const ATTEMPT_MS = 5000;
const SHOWN_LENGTH = 400;

/** Makes a check. A misspelt key would otherwise be an expectation that is silently not tested. */
export function checkOf<T extends Expected>(
  spec: Spec<T>,
  ownKeys: (keyof T & string)[],
  test: (spec: T, ctx: Context) => Promise<void>,
): Check {
  return async (ctx) => {
    const resolved = typeof spec === "function" ? spec(ctx) : spec;
    const known = [...ownKeys, "equals", "contains"];
    for (const [key, value] of Object.entries(resolved)) {
      if (!known.includes(key)) throw new Error(`The check has the unknown key "${key}".${didYouMean(key, known)}`);
      if (value === undefined) throw new Error(`The check's "${key}" is undefined.`);
    }
    await test(resolved, ctx);
    return true;
  };
}

/** `~/` is the app's home, and any other relative path starts at the step file. */
export function located(file: string, { home, dir }: Context): string {
  if (file.startsWith("~/") && home === "")
    throw new Error(`${file} is on another machine, where no check can see it.`);
  return file.startsWith("~/") ? path.join(home, file.slice(2)) : path.resolve(dir, file);
}

export function compareText(what: string, text: string, expected: Expected): void {
  const { equals } = expected;
  if (typeof equals === "string") compare(what, text === equals ? text : text.replace(/\r?\n$/, ""), { equals });
  else if (equals !== undefined) compare(what, parsed(what, text), { equals });
  compare(what, text, { contains: expected.contains });
}

export function compare(what: string, got: unknown, { equals, contains }: Expected): void {
  if (equals !== undefined && !isDeepStrictEqual(got, equals)) {
    throw new Error(`${what} was ${shown(got)}, not ${shown(equals)}.`);
  }
  if (contains === undefined) return;
  const text = typeof got === "string" ? got : JSON.stringify(got);
  if (typeof contains === "string" ? !text.includes(contains) : !hasMatch(text, contains)) {
    throw new Error(`${what} was ${shown(got)}, which lacks ${shown(contains)}.`);
  }
}

function parsed(what: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`${what} was ${shown(text)}, which is not JSON.`);
  }
}

export function shown(value: unknown): string {
  const text = typeof value === "string" ? JSON.stringify(value) : inspect(value, { depth: 5, breakLength: Infinity });
  // The cut falls between words, so that it leaves no piece of a secret too short to be masked.
  return text.length <= SHOWN_LENGTH ? text : `${text.slice(0, SHOWN_LENGTH).replace(/\S{0,40}$/, "")}…`;
}
