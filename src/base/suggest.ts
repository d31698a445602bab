import { closest, distance } from "fastest-levenshtein";

/** The known name that `word` is most likely a slip for, if any is near. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const byLower = new Map(known.map((name) => [name.toLowerCase(), name]));
  if (byLower.size === 0) return undefined;
  const lower = word.toLowerCase();
  const best = closest(lower, [...byLower.keys()]);
  if (distance(lower, best) <= Math.max(2, lower.length / 3)) return byLower.get(best);
  return known.find((name) => name.length > 2 && lower.length > 2 && sharesStart(name.toLowerCase(), lower));
}

function sharesStart(a: string, b: string): boolean {
  return a.startsWith(b) || b.startsWith(a);
}

/** A sentence to append to an error, or nothing. */
export function didYouMean(word: string, known: readonly string[]): string {
  const name = nearest(word, known);
  return name === undefined ? "" : ` Did you mean "${name}"?`;
}
