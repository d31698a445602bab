import { right } from "../boxes.js";
import type { Word } from "../types.js";
import { coverOf, type Span, spansOf } from "./ink.js";
import type { Print } from "./print.js";
import type { Sign } from "./signs.js";

/**
 * Joins signs into words, with boxes in the crop's pixels. Tesseract's positions can be a letter out, so they only
 * say which gap in the ink each space is. Together the boxes then cover all the ink.
 */
export function wordsOf(signs: readonly Sign[], { ink, box, baseline }: Print): Word[] {
  const words: Sign[] = [];
  for (const sign of signs) {
    const word = words.at(-1);
    if (!word || sign.startsWord) words.push({ ...sign });
    else {
      word.text += sign.text;
      word.confidence = Math.min(word.confidence, sign.confidence);
      [word.start, word.end] = [Math.min(word.start, sign.start), sign.end];
    }
  }
  const gaps = spansOf(right(box), (x) => coverOf(ink, { x, y: 0, width: 1, height: baseline }) === 0);
  const fromLeft = words.toSorted((a, b) => a.start - b.start);
  let start = box.x;
  for (const [at, word] of fromLeft.entries()) {
    const next = fromLeft[at + 1];
    let space = { start: right(box), end: right(box) };
    if (next) {
      const column = Math.min(right(box) - 1, Math.max(start + 1, Math.round(next.start)));
      const later = gaps.filter((gap) => gap.start > start && gap.end < right(box));
      space = spaceNear(later, { start: Math.min(column, word.end), end: column }, box.height);
    }
    [word.start, word.end, start] = [start, Math.max(start + 1, space.start), space.end];
  }
  return words.map(({ text, confidence, start: x, end }) => ({
    text,
    confidence,
    box: { x, y: box.y, width: end - x, height: box.height },
  }));
}

/** The widest gap close to where the space was read. In a script with no spaces there may be none. */
function spaceNear(gaps: readonly Span[], read: Span, reach: number): Span {
  const distance = (gap: Span): number => Math.max(0, gap.start - read.end, read.start - gap.end);
  const merit = (gap: Span): number => gap.end - gap.start - 0.3 * distance(gap) - 0.05 * Math.abs(gap.end - read.end);
  const near = gaps.filter((gap) => distance(gap) < reach);
  return near.sort((a, b) => merit(b) - merit(a))[0] ?? { start: read.end, end: read.end };
}
