import { distance } from "fastest-levenshtein";
import type { Word } from "../types.js";
import { fold } from "./tokens.js";

/** Likeness chooses what to read again and what to show in a halt. It never decides a match. */
export const ALIKE = 0.5;

/** Of whole words. "Item saved" is this like "Item not saved", and "Yes" is not this like "Desk". */
const RESEMBLES = 0.6;

/** Whether a person would see the likeness: some run of whole words is near to the cue, which is squeezed. */
export function resembles(cue: string, words: readonly Word[], isOfPattern: boolean): boolean {
  const texts = words.map(({ text }) => squeeze(text));
  const whole = texts.join("");
  // What is left of a pattern has gaps where its classes were.
  if (cue.length >= 4 && (whole.includes(cue) || (isOfPattern && likeness(cue, whole) >= RESEMBLES))) return true;
  for (const start of texts.keys()) {
    for (let end = start, run = ""; end < texts.length && run.length < 2 * cue.length; end++) {
      run += texts[end];
      if (1 - distance(cue, run) / Math.max(cue.length, run.length) >= RESEMBLES) return true;
    }
  }
  return false;
}

/** Text in the form that is compared. */
export function squeeze(text: string): string {
  return fold(text).replace(/\s/g, "");
}

/** From 0 to 1: how nearly `whole` holds `part`. Both are squeezed. */
export function likeness(part: string, whole: string): number {
  if (part.length === 0) return 0;
  // The fewest edits that turn the part so far into a stretch that ends at each place in the whole.
  const edits = new Uint32Array(whole.length + 1);
  for (let i = 0; i < part.length; i++) {
    let diagonal = edits[0]!;
    edits[0] = i + 1;
    for (let j = 1; j <= whole.length; j++) {
      const swap = diagonal + (part.charCodeAt(i) === whole.charCodeAt(j - 1) ? 0 : 1);
      diagonal = edits[j]!;
      edits[j] = Math.min(swap, diagonal + 1, edits[j - 1]! + 1);
    }
  }
  return 1 - edits.reduce((least, count) => Math.min(least, count)) / part.length;
}
