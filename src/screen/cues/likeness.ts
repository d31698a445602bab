import { fold } from "./tokens.js";

/**
 * From 0 to 1: how nearly the line holds the cue, or, where the cue is wrapped, one end of it.
 * It chooses what to read again and what to show in a halt, and never decides a match.
 */
export function likeness(cue: string, line: string): number {
  const [wanted, text] = [squeeze(cue), squeeze(line)];
  if (wanted.length === 0 || text.length === 0) return 0;
  return 1 - editsWithin(wanted, text) / wanted.length;
}

function squeeze(text: string): string {
  return fold(text).replace(/\s/g, "");
}

/** The fewest edits that turn `part` into some stretch of `whole`. */
function editsWithin(part: string, whole: string): number {
  const costs = new Uint16Array(whole.length + 1);
  for (let i = 0; i < part.length; i++) {
    let diagonal = costs[0]!;
    costs[0] = i + 1;
    for (let j = 1; j <= whole.length; j++) {
      const swap = diagonal + (part.charCodeAt(i) === whole.charCodeAt(j - 1) ? 0 : 1);
      diagonal = costs[j]!;
      costs[j] = Math.min(swap, diagonal + 1, costs[j - 1]! + 1);
    }
  }
  return costs.reduce((least, cost) => Math.min(least, cost));
}
