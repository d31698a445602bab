import { right } from "../../../base/boxes.js";
import { coverOf, INKED, type Span, spansOf } from "./ink.js";
import type { Print } from "./print.js";
import { middleOf, type Sign, wordsIn } from "./signs.js";

/** In ascents. No two letters of a word are this far apart. */
export const ICON_GAP = 0.55;

/** The stretches inside the line that have no ink above the baseline. */
export function gapsOf({ ink, box, baseline }: Print): Span[] {
  const bare = spansOf(right(box), (x) => coverOf(ink, { x, y: 0, width: 1, height: baseline }) === 0);
  return bare.filter(({ start, end }) => start > box.x && end < right(box));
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

/** The gap that an icon or a radio button leaves between two labels can be read as an underscore, which has ink. */
export function dropFalseUnderscores(signs: Sign[], { ink, baseline, ascent }: Print): void {
  const foot = baseline - Math.ceil(ascent / 8);
  const isLowBar = (x: number): boolean =>
    coverOf(ink, { x, y: 0, width: 1, height: foot }) === 0 &&
    coverOf(ink, { x, y: foot, width: 1, height: ink.height }, INKED / 3) > 0;
  for (let at = signs.length - 2; at > 0; at--) {
    const [before, sign, next] = signs.slice(at - 1, at + 2) as [Sign, Sign, Sign];
    if (sign.text !== "_" || sign.startsWord || next.startsWord || !/^\p{L}{2}$/u.test(before.text + next.text))
      continue;
    const start = Math.round(before.start);
    const end = Math.round(next.end);
    const bars = spansOf(end, (x) => x >= start && isLowBar(x));
    if (bars.some((bar) => bar.end - bar.start >= 2)) continue;
    signs.splice(at, 1);
    next.startsWord = true;
  }
}

/** The model can miss a gap that is far wider than a space, as between two labels. No word has one that wide. */
export function partAtWideGaps(signs: Sign[], { ink, box, ascent }: Print): void {
  const bare = spansOf(right(box), (x) => coverOf(ink, { x, y: 0, width: 1, height: ink.height }, INKED / 2) === 0);
  for (const { start, end } of bare.filter((gap) => gap.start > box.x && gap.end - gap.start > ascent)) {
    const at = signs.findIndex((sign) => middleOf(sign) > (start + end) / 2);
    // Tesseract's positions can be a letter out.
    const near = signs.slice(Math.max(0, at - 2), at + 2);
    if (at >= 2 && near.every(({ text }) => /\p{L}/u.test(text)) && !near.slice(1).some((sign) => sign.startsWord)) {
      signs[at]!.startsWord = true;
    }
  }
}

/** An icon that is read as a character, such as scissors as an "x", is no part of the label after it. */
export function partFromIcons(signs: Sign[], print: Print): void {
  const widthOf = ({ start, end }: Span): number => end - start;
  for (const [icon, ...label] of wordsIn(signs)) {
    if (!/^\p{Lu}\p{L}/u.test(label.map(({ text }) => text).join(""))) continue;
    const gaps = gapsOf(print);
    // Where the icon was read as nothing, the first letter's span reaches over the gap.
    const gap = gaps.find(({ start, end }) => Math.abs(start - icon!.end) <= 2 && Math.abs(end - label[0]!.start) <= 2);
    if (!gap || widthOf(gap) < ICON_GAP * print.ascent) continue;
    const inLabel = gaps.filter(({ start, end }) => start > gap.end && end < label.at(-1)!.end);
    if (inLabel.every((each) => 2 * widthOf(each) <= widthOf(gap))) label[0]!.startsWord = true;
  }
}
