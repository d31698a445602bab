import { coverOf, inkAt, INKED } from "./ink.js";
import type { Print } from "./print.js";
import { SURE, middleOf, type Sign } from "./signs.js";

/** Undoes the model's habits where the ink plainly says otherwise: "Ctri" for "Ctrl", "Ad" for "A4", "wW" for "W". */
export function mendLetters(signs: Sign[], print: Print): void {
  for (const sign of signs.filter(({ text }) => /^[|[\]]$/.test(text))) {
    if (!descends(sign, print) && (sign.text === "|" || isUnpaired(sign, signs)))
      sign.text = sign.startsWord ? "I" : "l";
  }
  for (let at = signs.length - 1; at > 0; at--) {
    const before = signs[at - 1]!;
    const sign = signs[at]!;
    const after = signs[at + 1];
    if (sign.startsWord) continue;
    const endsWord = !after || after.startsWord || !/\p{L}/u.test(after.text);
    if (endsWord && sign.text === "i" && /[acenorsuv]/.test(before.text) && isDotless(sign, print)) sign.text = "l";
    if (endsWord && sign.text === "d" && /[A-Z\d]/.test(before.text) && hasNoBowl(sign, print)) sign.text = "4";
    if (isEcho(before, sign, print)) {
      before.end = sign.end;
      signs.splice(at, 1);
    }
  }
}

/** A "|" reaches under the baseline. One that stands on it, between two words, is a letter. */
export function mendBars(signs: Sign[], print: Print): void {
  for (const sign of signs.slice(1, -1)) {
    if (sign.text === "|" && sign.confidence < SURE && !descends(sign, print)) sign.text = "l";
  }
}

function isUnpaired(bracket: Sign, signs: readonly Sign[]): boolean {
  return !signs.some(({ text }) => text === (bracket.text === "[" ? "]" : "["));
}

function descends({ start, end }: Sign, { ink, baseline }: Print): boolean {
  return coverOf(ink, { x: Math.floor(start) - 1, width: Math.ceil(end - start) + 2, y: baseline, height: 1 }) > 0;
}

/** A stem runs unbroken to the height of a capital. */
function isDotless(sign: Sign, { ink, baseline, ascent }: Print): boolean {
  const top = baseline - Math.floor(0.9 * ascent);
  for (let x = Math.floor(sign.start); x < sign.end; x++) {
    const stem = Array.from({ length: baseline - 1 - top }, (_, y) => inkAt(ink, x, top + y));
    if (Math.min(...stem) >= Math.max(INKED, 0.85 * median(stem))) return true;
  }
  return false;
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** A "4" stands on its stem alone. A "d" stands on its bowl as well. */
function hasNoBowl(sign: Sign, { ink, baseline, ascent }: Print): boolean {
  const width = Math.round(0.6 * ascent);
  const height = Math.max(1, Math.round(0.12 * ascent));
  const inkedColumn = (x: number): boolean => coverOf(ink, { x, width: 1, y: 0, height: baseline }) > 0;
  let end = Math.round(middleOf(sign));
  while (end < sign.end + 2 && inkedColumn(end)) end++;
  return !inkedColumn(end) && coverOf(ink, { x: end - width, width, y: baseline - height, height }) <= 0.5;
}

/** One letter read twice, once in each case. */
function isEcho(a: Sign, b: Sign, { ink, baseline }: Print): boolean {
  if (a.text === b.text || a.text.toLowerCase() !== b.text.toLowerCase()) return false;
  const x = Math.round(middleOf(a));
  const end = Math.round(middleOf(b));
  return (
    end <= x || (coverOf(ink, { x, y: 0, width: end - x, height: baseline }) === 1 && b.end - a.start < 1.5 * baseline)
  );
}
