import type { Word } from "../../types.js";
import { columnsOf, coverOf, spansOf } from "../recognition/ink.js";
import type { Print } from "../recognition/print.js";
import { SURE } from "../recognition/signs.js";
import { confidenceOf } from "../recognition/words.js";
import { CERTAIN, Guess } from "./guess.js";
import { lowSignsOf } from "./low-signs.js";

/** The confidence of a character that is known by its shape. Tesseract gives none so high. */
export const BY_SHAPE = 100;

/** Chances: enough for a guess to bear a reading out, and to undo one. */
const LIKELY = 0.5;
const UNLIKELY = 0.01;

/**
 * Checks what Tesseract read against a guess at the same ink. With no letter beside a character, Tesseract cannot tell
 * its size, and it has learnt to pass over icons, and takes some characters for those. There are no `words` for ink
 * that is too low for it.
 */
export function checked(words: Word[] | undefined, print: Print, textOdds = 1): Word[] {
  const known = (text: string): Word[] => [{ text, box: print.box, confidence: BY_SHAPE }];
  const guess = mayBeOneCharacter(words ?? []) ? Guess.of(print.ink, textOdds) : undefined;
  const signs = lowSignsOf(print);
  if (signs && (signs !== "-" || guess?.character !== "~")) return known(signs);
  if (!guess) return words ?? [];
  if (!words) return guess.chance >= LIKELY ? known(guess.character) : [];

  const read = textOf(words);
  // A check box or a radio button is read as such a pair too.
  if (isBrackets(read) && guess.chanceOfOtherText >= CERTAIN) return known(read);
  const chanceOfRead = guess.chanceOf(read);
  if (chanceOfRead !== undefined && chanceOfRead >= LIKELY) return known(read);
  const mayYield = chanceOfRead !== undefined || confidenceOf(words) < SURE;
  if (mayYield && guess.chance >= CERTAIN) return known(guess.character);
  return chanceOfRead === undefined || chanceOfRead >= UNLIKELY ? words : withoutScraps(words[0]!, print);
}

/** Keeps a character that is one part of the ink. The rest may be a scrap of an icon, which Tesseract passed over. */
function withoutScraps(word: Word, { ink }: Print): Word[] {
  const parts = spansOf(ink.width, (x) => coverOf(ink, { x, y: 0, width: 1, height: ink.height }) > 0);
  const [part, another] = parts.filter((each) => (Guess.of(columnsOf(ink, each))?.chanceOf(word.text) ?? 0) >= LIKELY);
  return part && !another ? [{ ...word, box: { ...word.box, x: part.start, width: part.end - part.start } }] : [];
}

function mayBeOneCharacter(words: readonly Word[]): boolean {
  const read = textOf(words);
  // The network knows no other script, and takes its letters for the Latin ones that they are like.
  if (/(?!\p{sc=Latin})\p{L}/u.test(read)) return false;
  return read.length <= 1 || isBrackets(read) || (read.length <= 3 && confidenceOf(words) < SURE);
}

function isBrackets(text: string): boolean {
  return ["()", "[]", "{}"].includes(text);
}

function textOf(words: readonly Word[]): string {
  return words.map(({ text }) => text).join("");
}
