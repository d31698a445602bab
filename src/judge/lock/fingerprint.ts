import { createHash } from "node:crypto";
import { bounded, everywhere } from "../../base/patterns.js";
import { escapeRegExp } from "../../base/text.js";
import type { Evidence } from "../judge.js";

/** What must be unchanged for an answer to be replayed. */
export interface Fingerprint {
  goal: string;
  hash: string;
  cues: string[];
  screen: string[];
}

export function fingerprint(
  { goal, definition, cues, screen, volatile }: Evidence,
  mask: (text: string) => string,
): Fingerprint {
  const written = JSON.stringify(definition, function (this: object, key, value: unknown) {
    // The role that a sentence gives a label only helps to find it, and a lockfile may be older than that.
    if (key === "role" && "label" in this) return undefined;
    if (value instanceof RegExp) return { pattern: mask(String(value)) };
    return typeof value === "string" ? mask(value) : value;
  });
  const patterns = volatile.filter((each) => each !== "").map(asPattern);
  const steady = (text: string): string[] =>
    patterns
      .reduce((rest, pattern) => bounded(pattern, () => rest.replaceAll(pattern, "")), text)
      .split("\n")
      .map((line) => line.replaceAll(/\s+/g, " ").trim())
      .filter((line) => line !== "");
  return {
    goal: mask(goal),
    hash: createHash("sha256").update(written).digest("hex").slice(0, 16),
    cues: cues.map(({ cue, seen }) => `${seen ? "seen" : "not seen"}: ${steady(mask(cue)).join(" ")}`),
    screen: steady(screen),
  };
}

function asPattern(volatile: string | RegExp): RegExp {
  if (typeof volatile !== "string") return everywhere(volatile);
  return new RegExp(`(?<![\\p{L}\\p{N}])${escapeRegExp(volatile)}(?![\\p{L}\\p{N}])`, "giu");
}
