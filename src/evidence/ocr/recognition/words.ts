import { right } from "../../../base/boxes.js";
import type { Word } from "../../types.js";
import type { Span } from "./ink.js";
import type { Print } from "./print.js";
import { type Sign, wordsIn } from "./signs.js";
import { gapsOf, ICON_GAP } from "./spaces.js";

/**
 * Joins signs into words, with boxes in the crop's pixels. Tesseract's positions can be a letter out, so they only
 * say which gap in the ink each space is. Together the boxes then cover all the ink but that of icons.
 */
export function wordsOf(signs: readonly Sign[], print: Print): Word[] {
  const { box } = print;
  const words = wordsIn(signs).map((word) => ({
    text: word.map(({ text }) => text).join(""),
    confidence: Math.min(...word.map(({ confidence }) => confidence)),
    start: Math.min(...word.map(({ start }) => start)),
    end: word.at(-1)!.end,
    signs: word,
  }));
  const gaps = gapsOf(print);
  const fromLeft = words.toSorted((a, b) => a.start - b.start);
  let start = box.x;
  for (const [at, word] of fromLeft.entries()) {
    const next = fromLeft[at + 1];
    let space = { start: right(box), end: right(box) };
    if (next) {
      const column = Math.min(right(box) - 1, Math.max(start + 1, Math.round(next.start)));
      const later = gaps.filter((gap) => gap.start > start);
      space = spaceNear(later, { start: Math.min(column, word.end), end: column }, box.height);
    }
    // The hook of a "j" reaches into the gap, under the baseline.
    const own = print.marks.filter((mark) => right(mark) > start && mark.x < space.start);
    const reach = Math.ceil(box.height / 4);
    word.start = Math.max(start - reach, Math.min(start, ...own.map((mark) => mark.x)));
    word.end = Math.min(space.start + reach, Math.max(start + 1, space.start, ...own.map(right)));
    word.end = Math.max(word.end, word.start + 1);
    start = space.end;
  }
  const wide = gaps.filter((gap) => gap.end - gap.start >= ICON_GAP * print.ascent);
  return words.map((word) => {
    const { start: x, end } = withoutIcons(word, word.signs, wide);
    const doubted = doubtedIn(word.signs);
    return {
      text: word.text,
      confidence: word.confidence,
      box: { x, y: box.y, width: end - x, height: box.height },
      ...(doubted.length > 0 && { doubted }),
    };
  });
}

function doubtedIn(signs: readonly Sign[]): number[] {
  const units = signs.flatMap(({ text, isDoubted }) => text.split("").map(() => isDoubted));
  return units.flatMap((isDoubted, at) => (isDoubted ? [at] : []));
}

/** The model reads an icon as nothing. Where it stands apart from a word's letters, it is no part of that word's box. */
function withoutIcons({ start, end }: Span, signs: readonly Sign[], wideGaps: readonly Span[]): Span {
  const areLetters = (pair: readonly Sign[]): boolean => /^[\p{L}\d]{2}$/u.test(pair.map(({ text }) => text).join(""));
  const inner = wideGaps.filter((gap) => gap.start > start && gap.end < end);
  const before = areLetters(signs.slice(0, 2)) ? inner.findLast((gap) => gap.end < signs[1]!.start) : undefined;
  const after = areLetters(signs.slice(-2)) ? inner.find((gap) => gap.start > signs.at(-1)!.start) : undefined;
  return { start: before?.end ?? start, end: after?.start ?? end };
}

/** That of the least sure word. */
export function confidenceOf(words: readonly Word[]): number {
  return words.length > 0 ? Math.min(...words.map(({ confidence }) => confidence)) : 0;
}

/** The widest gap close to where the space was read. In a script with no spaces there may be none. */
function spaceNear(gaps: readonly Span[], read: Span, reach: number): Span {
  const distance = (gap: Span): number => Math.max(0, gap.start - read.end, read.start - gap.end);
  const merit = (gap: Span): number => gap.end - gap.start - 0.3 * distance(gap) - 0.05 * Math.abs(gap.end - read.end);
  const near = gaps.filter((gap) => distance(gap) < reach);
  return near.sort((a, b) => merit(b) - merit(a))[0] ?? { start: read.end, end: read.end };
}
