import { escapeRegExp } from "../base/text.js";

/** A shorter value would be found in ordinary words. */
const SHORTEST = 4;

/** The text with `$name` in place of each secret's value that stands in it as a word of its own. */
export function byName(text: string, secrets: ReadonlyMap<string, string>): string {
  const known = [...secrets].filter(([, value]) => value.length >= SHORTEST).sort((a, b) => b[1].length - a[1].length);
  if (known.length === 0) return text;
  const values = new RegExp(
    String.raw`(?<![\w$])(?:${known.map(([, value]) => escapeRegExp(value)).join("|")})(?!\w)`,
    "g",
  );
  return text.replaceAll(values, (found) => `$${known.find(([, value]) => value === found)![0]}`);
}

/** What types this text as it is, where `$name` would type a secret. */
export function literal(text: string): string {
  return text.replaceAll(/\$(?=[$a-z])/g, "$$$$");
}
