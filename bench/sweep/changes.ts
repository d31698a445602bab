import { nearMisses } from "../corpus/near-misses.js";
import { Random } from "../corpus/random.js";

export const KINDS = [
  "an action removed",
  "a cue negated",
  "a digit or letter changed",
  "a visible word in absent()",
] as const;

/** A journey that was made untrue in one way. */
export interface Change {
  kind: (typeof KINDS)[number];
  /** What was changed, in words. */
  what: string;
}

/** For each step of the true journey, some words that its screen showed. */
export type Visible = string[][];

/** The text with each of its digits changed in turn, and with a lookalike letter or a negation. */
export function misspellings(text: string): string[] {
  const digits = Array.from(
    text.matchAll(/\d/g),
    ({ 0: digit, index }) => text.slice(0, index) + String((Number(digit) + 1) % 10) + text.slice(index + 1),
  );
  return [...new Set([...digits, ...nearMisses(text, [text], new Random(text.length))])];
}
