import type { Page } from "tesseract.js";
import type { Span } from "./ink.js";

/**
 * A confidence. Nearly every wrong word in the tuning corpus scored under this. It is the most that English, which
 * has no word list, can score. Clean words in the other languages score 95 or 96.
 */
export const SURE = 93;
/** The same for one character, whose doubt Tesseract counts a seventh as much. */
const SURE_SIGN = 99;

/** One character that was read, and about which columns of the ink it is in. */
export interface Sign extends Span {
  text: string;
  /** That of its word. */
  confidence: number;
  startsWord: boolean;
  /** Some of its word's doubt is about this very character. */
  isDoubted?: boolean;
}

export function signsOf(page: Page, columnOf: (x: number) => number): Sign[] {
  return (page.blocks ?? [])
    .flatMap((block) => block.paragraphs)
    .flatMap((paragraph) => paragraph.lines)
    .flatMap((line) => line.words)
    .flatMap(({ symbols, confidence }) =>
      symbols
        .filter(({ text }) => text.trim() !== "")
        .map(({ text, bbox, confidence: own }, at) => ({
          text,
          confidence,
          isDoubted: own < SURE_SIGN,
          startsWord: at === 0,
          start: columnOf(bbox.x0),
          end: columnOf(bbox.x1),
        })),
    );
}

/** Tesseract often lets a character's box run over its neighbours. The line must read from left to right. */
export function trimOverlaps(signs: Sign[]): void {
  for (const [at, sign] of signs.entries()) {
    const before = signs[at - 1];
    if (!before) continue;
    if (sign.start <= before.start + 1 && before.end < sign.end) sign.start = before.end;
    if (sign.start > before.start) before.end = Math.min(before.end, sign.start);
  }
}

export function middleOf({ start, end }: Span): number {
  return (start + end) / 2;
}

/** The sign whose middle is nearest to the column. */
export function signAt(signs: readonly Sign[], column: number): Sign {
  return signs.reduce((a, b) => (Math.abs(middleOf(b) - column) < Math.abs(middleOf(a) - column) ? b : a));
}

export function wordsIn(signs: readonly Sign[]): Sign[][] {
  const words: Sign[][] = [];
  for (const sign of signs) {
    if (sign.startsWord || words.length === 0) words.push([]);
    words.at(-1)!.push(sign);
  }
  return words;
}
