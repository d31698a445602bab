import { bottom, sharedWidth, type Box } from "../../../base/boxes.js";
import type { Word } from "../../types.js";
import { coverOf } from "./ink.js";
import type { Print } from "./print.js";
import { SURE } from "./signs.js";

/** Width over height. A serif "l" is narrower, and a "1" with a foot is wider. */
const NARROWEST_ONE = 0.45;
/** A confidence. */
const DOUBTFUL = 85;
/** An ascent, in pixels. */
const LEAST_DOTTED = 12;

/** Says what an "l" may be, from its ink. The model guesses from the letters around it, and is sure of its guess. */
export function checkStems(words: readonly Word[], print: Print): Word[] {
  const lettersOf = ({ box }: Word): Box[] =>
    print.marks.filter((mark) => mark.height >= 0.5 * print.ascent && sharedWidth(mark, box) > mark.width / 2);
  const capitals = words.filter(({ text }) => /^[A-HK-Z]/.test(text)).flatMap((word) => lettersOf(word).slice(0, 1));
  const capitalTop = Math.min(...capitals.map(({ y }) => y));
  return words.map((read) => {
    const word = hasNoDot(read, print) ? { ...read, text: read.text.replace("i", "l") } : read;
    if (!word.text.includes("l") && word.text !== "1") return word;
    const letters = lettersOf(word);
    if (word.text === "1") {
      const isEll = word.confidence < DOUBTFUL && letters.length === 1 && isSerifEll(letters[0]!, capitalTop);
      return isEll && capitals.length > 0 ? { ...word, text: "l" } : word;
    }
    if (word.text === "l" && letters.length === 1 && isOne(letters[0]!, print)) return { ...word, text: "1" };
    const mayBeI = (letter: Box): boolean =>
      isBareStem(letter, print) && (capitals.length === 0 || letter.y >= capitalTop);
    return letters.some(mayBeI) ? { ...word, hasBareStem: true } : word;
  });
}

/** An unsure word has one "i", and nothing over its letters, at a size where a dot stands apart. */
function hasNoDot({ text, box, confidence }: Word, { marks, baseline, ascent }: Print): boolean {
  // The dot may be a part of an "f" or a "T" before it.
  if (confidence >= SURE || ascent < LEAST_DOTTED || !/^[^i]*[a-eg-hj-z]i[^i]*$/.test(text)) return false;
  return !marks.some((mark) => sharedWidth(mark, box) > 0 && bottom(mark) <= baseline - 0.5 * ascent);
}

function isBareStem(letter: Box, { ink, baseline, ascent }: Print): boolean {
  const isFilled = (y: number): boolean => coverOf(ink, { ...letter, y, height: 1 }) === 1;
  const isTall = letter.height >= 0.85 * ascent && Math.abs(bottom(letter) - baseline) <= 1;
  return isTall && letter.width <= letter.height / 3 && isFilled(letter.y + (letter.height >> 1));
}

/** It is narrower than a "1", and rises over the capitals, as no digit does. */
function isSerifEll({ y, width, height }: Box, capitalTop: number): boolean {
  return width < NARROWEST_ONE * height && y < capitalTop;
}

/** Its foot is as wide as it is, and its stem stands clear of both ends of that. */
function isOne({ x, y, width, height }: Box, { ink }: Print): boolean {
  const waist = { y: y + (height >> 1), width: 1, height: 1 };
  const hasFoot = coverOf(ink, { x, y: y + height - 1, width, height: 1 }) >= 0.8;
  const isCentred = coverOf(ink, { ...waist, x }) + coverOf(ink, { ...waist, x: x + width - 1 }) === 0;
  return width >= NARROWEST_ONE * height && hasFoot && isCentred;
}
