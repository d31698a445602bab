import { ORDINALS, type Builtin, type Parts } from "./meanings.js";

/** As in the docs, the pattern for it, and what it means. In a pattern, `§` is a quoted text. */
export type Entry = [example: string, pattern: string, means: (parts: Parts) => Builtin];

export const WHO = "(?:(?:i|we|(?:the )?(?:user|tester)) )?";
export const THE = String.raw`(?:the )?(?:(?<nth>${ORDINALS.join("|")}|[1-9]\d*(?:st|nd|rd|th)) )?`;
export const NEAR = "(?<near> (?:near|next to|beside) §)?";
export const KINDS = "(?:button|link|tab|menu|item|option|row|check ?box|radio button|switch|icon|cell|column header)";
export const THING = `${THE}(?:${KINDS} )?§(?: ${KINDS})?${NEAR}`;
export const FIELD = `${THE}(?:field )?§(?: (?:field|box|input))?${NEAR}`;
export const TEXT = "(?:(?:the|an?) )?(?:(?:text|message|error|error message) )?";
export const TEXTS = `${TEXT}§(?:(?:,|,? and) §)*`;
export const NO_TEXTS = `${TEXT}§(?:(?:,|,? n?or|,? and) §)*`;
export const SECONDS = String.raw`(?<seconds>\d+(?:\.\d+)?) ?(?:seconds?|s)`;
export const WITHIN = `(?: within ${SECONDS})?`;
export const SHOWN = "(?:shown|displayed|visible)";
export const VERIFY = "(?:(?:verify|check|confirm)(?: that)? )?";
export const NOT = "(?:should(?: not|n't| no longer)|do(?:es)?(?: not|n't)|cannot|can't|no longer)";
export const APP = "the (?:app|application)";
export const LONG_WAIT_MS = 30_000;
