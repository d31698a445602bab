import { right } from "../boxes.js";
import { coverOf, type Span, spansOf } from "./ink.js";
import type { Print } from "./print.js";
import { middleOf, type Sign, SURE } from "./signs.js";

/** The stretches inside the line that have no ink above the baseline. */
export function gapsOf({ ink, box, baseline }: Print): Span[] {
  const bare = spansOf(right(box), (x) => coverOf(ink, { x, y: 0, width: 1, height: baseline }) === 0);
  return bare.filter(({ start, end }) => start > box.x && end < right(box));
}

/** Restores a space beside a short word, as in "Anew" or "Signin", where a gap is as wide as the line's other spaces. */
export function mendSpaces(signs: Sign[], print: Print): void {
  const gaps = gapsOf(print).flatMap((gap) => {
    const at = signs.findIndex((sign) => middleOf(sign) > middleOf(gap));
    return at > 0 ? [{ width: gap.end - gap.start, before: signs[at - 1]!, after: signs[at]! }] : [];
  });
  const widthsOf = (spaced: boolean): number[] =>
    gaps
      .filter(({ after }) => after.startsWord === spaced)
      .map(({ width }) => width)
      .sort((a, b) => a - b);
  const [spaces, others] = [widthsOf(true), widthsOf(false)];
  const space = spaces[spaces.length >> 1] ?? 0;
  // In a fixed-width font, narrow letters leave wide gaps too, but there are then several.
  const usual = others[Math.min(others.length - 2, Math.floor(0.85 * others.length))] ?? Infinity;
  const least = Math.max(3, 0.33 * print.ascent, 0.8 * space, 1.9 * usual);
  for (const { width, before, after } of gaps) {
    // A "1" has a wide margin of its own in most fonts, and the faint arm of an "r" can look like one.
    const wide = width >= least + (before.text === "1" ? 0.15 * print.ascent : 0);
    if (wide && /^[a-qs-z\d][a-z]$/i.test(before.text + after.text) && after.confidence < SURE) after.startsWord = true;
  }
}
