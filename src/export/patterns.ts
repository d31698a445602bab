import { escapeRegExp } from "../base/text.js";
import { spaced } from "../desktop/page.js";
import type { TextCue } from "../dsl/text.js";

/** What a cue takes for the same sign. */
const ALIKE: [RegExp, string][] = [
  [/['‘’]/g, "['‘’]"],
  [/["“”]/g, '["“”]'],
  [/[-–—−]/g, "[-–—−]"],
  [/[·•]/g, "[·•]"],
  [/(?:\\\.){3}|…/g, "(?:\\.{3}|…)"],
];

/**
 * Patterns that find a cue in an element's text, from the plainest to the one that allows the most spellings. Playwright
 * finds a string anywhere, even "8.50" in "18.50", so a string becomes a pattern for whole words and numbers.
 */
export function patternsOf(cue: TextCue): RegExp[] {
  if (typeof cue === "string") {
    const plain = escapeRegExp(spaced(cue));
    const loose = loosely(cue);
    return [plain, loose.replaceAll(" ", "\\s+"), loose.replaceAll(" ", "\\s*")].map((each) => whole(cue.trim(), each));
  }
  const flags = cue.flags.replaceAll(/[gy]/g, "");
  // An element's text has the spaces of its source, and not the case that a style gives it.
  const padded = cue.source.replace(/^\^/, "^\\s*").replace(/(?<!\\)\$$/, "\\s*$");
  const anySpace = padded.replaceAll(/\\.|\[(?:\\.|[^\]])*\]| (?![*+?{])/g, (part) => (part === " " ? "\\s+" : part));
  return [
    new RegExp(cue.source, flags),
    new RegExp(anySpace, flags),
    new RegExp(anySpace, `${flags.replace("i", "")}i`),
  ];
}

/** The pattern for a text that must not be there, which has to allow for any spelling. */
export function unwantedPattern(cue: TextCue): RegExp {
  return patternsOf(cue)[1]!;
}

/** A pattern for a text that is nothing but the cue. As with a label, a final colon or dots are no part of it. */
export function exactPattern(cue: TextCue): RegExp {
  if (typeof cue === "string")
    return new RegExp(`^\\s*${loosely(cue).replaceAll(" ", "\\s+")}(?::|\\.{3}|…)?\\s*$`, "i");
  const { source, flags } = unwantedPattern(cue);
  return new RegExp(`^\\s*(?:${source})\\s*$`, flags.replace("m", ""));
}

/** A pattern for these texts, one after another. */
export function sequenceOf(cues: readonly TextCue[], between = ".*"): RegExp {
  const parts = cues.map((cue) => patternsOf(cue)[0]!);
  const sources = parts.map(({ source }, at) => (typeof cues[at] === "string" ? source : `(?:${source})`));
  return new RegExp(sources.join(between), parts.some(({ unicode }) => unicode) ? "iu" : "i");
}

function loosely(text: string): string {
  return ALIKE.reduce((source, [sign, any]) => source.replaceAll(sign, any), escapeRegExp(spaced(text)));
}

function whole(text: string, source: string): RegExp {
  // Of letters, \b knows only those of ASCII. A script with no spaces has no edges.
  const isSpelt = (letter: string): boolean => /[\p{Lu}\p{Ll}]/u.test(letter);
  const letters = [...text];
  const first = letters[0]!;
  const last = letters.at(-1)!;
  const start = /\d/.test(first) ? "(?<![\\w.,−-])" : /\w/.test(first) ? "\\b" : isSpelt(first) ? "(?<!\\p{L})" : "";
  const end = /\d/.test(last) ? "\\b(?![.,]\\d)" : /\w/.test(last) ? "\\b" : isSpelt(last) ? "(?!\\p{L})" : "";
  return new RegExp(start + source + end, (start + end).includes("\\p") ? "iu" : "i");
}
