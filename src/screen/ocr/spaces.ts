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

/** A fixed-width comma leaves a gap like a space. It is none if the number's point leaves as wide a gap. */
export function closeNumbers(signs: Sign[], { ink, baseline, ascent }: Print): void {
  const height = Math.round(baseline - 0.35 * ascent);
  const holes = spansOf(ink.width, (x) => coverOf(ink, { x, y: 0, width: 1, height }) === 0);
  const holeAt = (sign: Sign): number => {
    const near = holes.filter(({ start, end }) => start <= middleOf(sign) + 1 && end >= middleOf(sign) - 1);
    return Math.max(0, ...near.map(({ start, end }) => end - start));
  };
  for (const [at, comma] of signs.entries()) {
    const number = signs.slice(Math.max(0, at - 1), at + 6).map(({ text }) => text);
    if (!/^\d,\d{3}\.\d$/.test(number.join("")) || signs[at + 5]!.startsWord) continue;
    if (holeAt(comma) > 0 && holeAt(comma) <= 1.25 * holeAt(signs[at + 4]!)) signs[at + 1]!.startsWord = false;
  }
}
