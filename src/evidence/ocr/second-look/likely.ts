import { distance } from "fastest-levenshtein";
import { union } from "../../../base/boxes.js";
import { linesAfter } from "../../text/flow.js";
import type { Match } from "../../text/match.js";
import { fold, withoutAccents } from "../../text/tokens.js";
import type { Line, Word } from "../../types.js";
import { SURE } from "../recognition/signs.js";
import { hasOnlySlips } from "./slips.js";

/** Confidences under which a word may have one letter wrong, and more than one. */
const DOUBTFUL = 80;
const POOR = 55;
const MOST_SLIPS = 2;
/** An icon that touches a word brings it under this. */
const CLEAN = 90;
/** Letters that make another word of a word, as in "errors" or "saved". */
const ENDING = /^[sdrye]$/;
/** Many fonts draw the two of a pair alike, and the model is sure of its guess all the same. */
const DRAWN_ALIKE = ["Il", "lI", "1l", "l1", "0O", "O0"];
/** What is read, in a word that is not sure, for a slanted letter, or for one that has lost its tail. */
const SLIPS = ["/l", "/I", "7T", "vy", "gq", "np", "ij"];
/** With no letter beside them, those of a group are read as one another. */
const LONE_TWINS = [/^[xX×]$/, /^[-_]$/, /^[Il|]$/, /^[,'`]$/];
/** In pixels, with the soft edge of the ink. */
const TINY = 9;
/** In a shorter cue, a space can make other words, as in "now here". */
const LEAST_WORDS_TO_RUN_TOGETHER = 3;
/** In letters. It is more than any common prefix or ending has. */
const LEAST_LABEL = 7;

/** Each place where the words that were read, though they are not the cue, are likely to be a misreading of it. */
export function* findLikely(lines: readonly Line[], cue: string, isStruck = false): Generator<Match, undefined> {
  const wanted = skeletonOf(cue, isStruck);
  const twins = LONE_TWINS.find((group) => group.test(cue.trim()));
  if (twins) yield* lines.filter(({ text }) => twins.test(text) && fold(text) !== fold(cue));
  if (cue.trim() === "0") yield* lines.filter(mayBeZero);
  if (wanted === "") return;
  const mostWords = cue.split(/\s+/).length + 2;
  for (const [index, line] of lines.entries()) {
    const [next] = linesAfter(lines, index, true);
    const row = [...line.words, ...(next === undefined ? [] : lines[next]!.words)];
    for (const start of line.words.keys()) {
      for (let end = start + 1; end <= Math.min(row.length, start + mostWords); end++) {
        const words = row.slice(start, end);
        if (!isMisreading(words, cue, wanted, isStruck)) continue;
        yield { words, box: words.map(({ box }) => box).reduce(union) };
      }
    }
  }
}

/** So few pixels do not tell a "0" from an "o". A bullet is as wide as it is tall. */
function mayBeZero({ text, box }: Line): boolean {
  return /^[oO]$/.test(text) && box.height <= TINY && box.width < box.height;
}

function isMisreading(words: readonly Word[], cue: string, wanted: string, isStruck: boolean): boolean {
  const parts = cue.trim().split(/\s+/);
  // Doubt about a word that is as the cue has it explains no difference in another.
  const differing = words.filter((word, at) => words.length !== parts.length || fold(word.text) !== fold(parts[at]!));
  const confidence = isStruck ? 0 : Math.min(...differing.map((word) => word.confidence));
  const text = words.map((word) => word.text).join(" ");
  // The exact search has seen these very words, and knows what they are a part of.
  if (fold(text) === fold(cue)) return false;
  // With no smoothing, a small "(" has the very pixels of a "{".
  if (fold(text.replaceAll("{", "(").replaceAll("}", ")")) === fold(cue)) return true;
  if (hasLookalikes(words, parts) || isRunTogether(words, parts) || followsLineNumber(text, cue)) return true;
  // A bar between two words is drawn just as a rule is, and is left out as one.
  if (cue.includes(" | ") && fold(text) === fold(cue.replaceAll(" | ", " "))) return true;
  if (confidence >= SURE) return false;
  // The slash of a small font is nearly upright.
  if (fold(text.replaceAll(/(?<!\p{L})[Il](?=\d)/gu, "/")) === fold(cue)) return true;
  if (words.length !== parts.length && differsInSpacesAfterStops(text, cue)) return true;
  const read = skeletonOf(text, isStruck);
  if (!isStruck && words.length > parts.length && isSureButForScraps(words, wanted)) return false;
  if (!hasNumbersOf(text, cue, isStruck)) return false;
  if (hasOnlySlips(words, parts)) return true;
  if (words.length === 1 && words[0]!.confidence < DOUBTFUL && isJoinedToAnother(read, wanted)) return true;
  if (Math.abs(read.length - wanted.length) > 1 + wanted.length / 4) return false;
  if (read === wanted) return confidence < CLEAN || lettersOf(text) === lettersOf(cue);
  if (wanted.length >= 3 && touchesIcon(text, read, wanted, confidence)) return true;
  // A word that was dropped or added, such as "no", is no slip of the reader.
  const isOtherPhrase = parts.some((_, at) => skeletonOf(parts.toSpliced(at, 1).join(""), isStruck) === read);
  if (isOtherPhrase || (words.length !== parts.length && confidence >= POOR)) return false;
  const isInflected = read.startsWith(wanted) || wanted.startsWith(read);
  if (confidence < POOR) return distance(read, wanted) <= Math.min(MOST_SLIPS, Math.floor(wanted.length / 4));
  return confidence < DOUBTFUL && wanted.length >= 5 && !isInflected && distance(read, wanted) <= 1;
}

/** Doubt about a border or an icon explains no difference in the sure words beside it, which are tried alone. */
function isSureButForScraps(words: readonly Word[], wanted: string): boolean {
  const sure = words.filter(({ confidence }) => confidence >= SURE);
  return skeletonOf(sure.map(({ text }) => text).join(""), false).length >= wanted.length;
}

/** Such as "Autolnput" for "AutoInput". A word of one character is left out, so that a 0 is not an O. */
function hasLookalikes(words: readonly Word[], parts: readonly string[]): boolean {
  if (words.length !== parts.length) return false;
  const pairs = words.map((word, at) => ({ ...word, text: bare(word.text), wanted: bare(parts[at]!) }));
  const differing = pairs.filter(({ text, wanted }) => fold(text) !== fold(wanted));
  return differing.length > 0 && differing.every((word) => isLookalike(word, word.wanted));
}

function isLookalike({ text, confidence }: Word, wanted: string): boolean {
  const alike = confidence < SURE && text.length >= 4 ? [...DRAWN_ALIKE, ...SLIPS] : DRAWN_ALIKE;
  const isAlike = (sign: string, at: number): boolean => sign === wanted[at] || alike.includes(sign + wanted[at]!);
  return text.length === wanted.length && text.length > 1 && text.split("").every(isAlike);
}

/** Without the punctuation of its sentence. */
function bare(word: string): string {
  return word.replaceAll(/^[("'“‘[]+|[)"'”’\].,:;!?…]+$/gu, "");
}

/** A narrow space between two letters was not seen. */
function isRunTogether(words: readonly Word[], parts: readonly string[]): boolean {
  if (parts.length < LEAST_WORDS_TO_RUN_TOGETHER || words.length >= parts.length) return false;
  const closeUp = (texts: readonly string[]): string =>
    fold(bare(texts.join(" "))).replaceAll(/(?<=\p{L}) (?=\p{L})/gu, "");
  return closeUp(words.map(({ text }) => text)) === closeUp(parts);
}

/** An editor's line number can be so close to its line that it is read as the start of a word. */
function followsLineNumber(text: string, cue: string): boolean {
  return fold(text.replace(/^\d+(?=\p{Lu}\p{Ll}{2})/u, "")) === fold(cue);
}

/** The space after a stop or a comma is hard to be sure of, since those leave a gap of their own. */
function differsInSpacesAfterStops(text: string, cue: string): boolean {
  const closeUp = (each: string): string => fold(each).replaceAll(/(?<=[.,:;]) /g, "");
  return closeUp(text) === closeUp(cue);
}

/** Two labels with only a thin rule between them are read as one word. A prefix or an ending is shorter. */
function isJoinedToAnother(read: string, wanted: string): boolean {
  return wanted.length >= 4 && read.length >= wanted.length + LEAST_LABEL && read.includes(wanted);
}

/** An icon or a border is read as one more letter, at either end. */
function touchesIcon(text: string, read: string, wanted: string, confidence: number): boolean {
  if (read.length === wanted.length + 2) return confidence < CLEAN && /^l.*l$/.test(read) && read.includes(wanted);
  if (read.length !== wanted.length + 1) return false;
  if (read.endsWith(wanted)) return confidence < DOUBTFUL || /^\P{L}*(?:[\p{L}\d]\p{Lu}\p{Ll}|\d\p{L})/u.test(text);
  const last = /[\p{L}\d](?=[^\p{L}\d]*$)/u.exec(text)![0];
  return read.startsWith(wanted) && confidence < (ENDING.test(last) ? POOR : CLEAN);
}

/** A different number is a different text, however poorly it was read. A letter may stand for a digit. */
function hasNumbersOf(text: string, cue: string, isStruck: boolean): boolean {
  const numbersIn = (each: string): string[] =>
    (fold(each).match(/(?<![\p{L}\d])-?\d(?:[\d.,:/]*\d)?|\d+/gu) ?? []).map((number) =>
      isStruck ? number.replaceAll(/\D/g, "") : number,
    );
  const asDigits = text.replaceAll(/(?<!\p{L})[\dOIl|.,]+(?!\p{L})/gu, (run) =>
    run.replaceAll("O", "0").replaceAll(/[Il|]/g, "1"),
  );
  const wanted = numbersIn(cue).join(" ");
  return wanted === "" || [text, asDigits].some((each) => numbersIn(each).join(" ") === wanted);
}

/**
 * The letters and digits of a text, with those that are drawn alike made the same. An underline hides the tail of a "q"
 * or a "y", and a strike the bar of an "e".
 */
function skeletonOf(text: string, isStruck: boolean): string {
  const letters = lettersOf(withoutAccents(text))
    .replaceAll("rn", "m")
    .replaceAll(/[i1]/g, "l")
    .replaceAll("q", "g")
    .replaceAll("y", "v")
    .replaceAll("0", "o");
  return isStruck ? letters.replaceAll(/[ce]/g, "o") : letters;
}

function lettersOf(text: string): string {
  return fold(text).replaceAll(/[^\p{L}\p{N}]/gu, "");
}
