import { bottom, right, sharedWidth, union } from "../boxes.js";
import type { Box } from "../types.js";
import { coverOf, type Ink, inkAt, INKED, inked, spansOf } from "./ink.js";
import { marksOf, type Print } from "./print.js";
import { middleOf, type Sign, signAt } from "./signs.js";

const [GRAVE, ACUTE, CIRCUMFLEX, TILDE, DIAERESIS] = ["\u0300", "\u0301", "\u0302", "\u0303", "\u0308"];

/** The English model knows only "é". It drops any other accent, so "Müller" would pass for "Muller". */
export function mendAccents(signs: Sign[], print: Print): void {
  const { ink, ascent } = print;
  const floating = floatingMarks(print);
  for (let at = 0; at < floating.length; at++) {
    const [mark, next] = [floating[at]!, floating[at + 1]];
    const isPair = next?.y === mark.y && next.x - mark.x <= 0.45 * ascent && isOverLetter(union(mark, next), print);
    const box = isPair ? union(mark, floating[++at]!) : mark;
    if (!isOverLetter(box, print)) continue;
    const sign = signAt(signs, box.x + box.width / 2);
    const letter = sign.text.normalize("NFD")[0]!;
    const accent = isPair ? DIAERESIS : accentOf(ink, box, letter);
    if (isPair && letter === "i" && isOverU(box, print)) readAs("ü", /^[iu]$/, signs, box);
    else if (!isPair && /[fi]/.test(letter) && isOverN(box, print)) readAs("ñ", /^[fil]$/, signs, box);
    else if (accent && (accent === TILDE || /[aeou]/i.test(letter))) sign.text = (letter + accent).normalize("NFC");
  }
}

/** Small marks over the small letters. A soft edge can tie one to its letter, so solid ink is tried too. */
function floatingMarks({ ink, marks, baseline, ascent }: Print): Box[] {
  const floats = (mark: Box): boolean => bottom(mark) <= baseline - 0.55 * ascent && mark.height <= 0.36 * ascent;
  const free = marks.filter(floats);
  const isNew = (mark: Box): boolean => free.every((other) => sharedWidth(mark, other) <= 0);
  const overBowl = (mark: Box): boolean => coverOf(ink, { ...mark, y: bottom(mark), height: 3 }) === 1;
  const solid = marksOf(ink, 1.6 * INKED);
  // The hook of a thin "f" comes loose in solid ink too, but stays close to its stem.
  const isHook = (mark: Box): boolean =>
    solid.some((other) => other.height > 0.7 * ascent && sharedWidth(mark, other) >= -2 && other.y < bottom(mark));
  const tied = solid.filter(
    (mark) => floats(mark) && mark.y < baseline - 0.82 * ascent && isNew(mark) && overBowl(mark) && !isHook(mark),
  );
  return [...free, ...tied].sort((a, b) => a.x - b.x);
}

/** Not the dot of an "i", which has only a stem under it, nor a quote, which has nothing. */
function isOverLetter(mark: Box, { marks, ascent }: Print): boolean {
  return marks.some(
    (base) =>
      base.width >= 0.45 * ascent &&
      bottom(base) > bottom(mark) + 0.4 * ascent &&
      sharedWidth(base, mark) >= Math.max(1, mark.width - 1),
  );
}

/** Two stems, open between them and joined at the foot. */
function isOverU({ x, width }: Box, { ink, baseline, ascent }: Print): boolean {
  const cover = (y: number): number => coverOf(ink, { x, width, y, height: 2 });
  return cover(baseline - 2) === 1 && cover(baseline - Math.round(0.55 * ascent)) < 0.75;
}

/** A wide mark over one letter of two stems, joined at the top and open at the foot. */
function isOverN(mark: Box, { ink, marks, baseline, ascent }: Print): boolean {
  const base = marks.find((each) => each.y >= bottom(mark) && sharedWidth(each, mark) >= mark.width - 1);
  if (!base || mark.width < 1.5 * mark.height || mark.width < 0.4 * ascent || base.width > ascent) return false;
  return spansOf(base.width, (x) => inked(ink, base.x + x, baseline - Math.round(0.25 * ascent))).length === 2;
}

/** The accent leads the model to read "ü" as "ii", "iu" or "i", and "ñ" as "fi". */
function readAs(letter: string, halves: RegExp, signs: Sign[], accent: Box): void {
  const sign = signAt(signs, accent.x + accent.width / 2);
  const at = signs.indexOf(sign);
  const isUnder = (other?: Sign): boolean =>
    halves.test(other?.text ?? "") && Math.abs(middleOf(other!) - accent.x - accent.width / 2) <= accent.width;
  const twin = [at + 1, at - 1].find((index) => isUnder(signs[index]));
  sign.text = letter;
  if (twin === undefined) return;
  sign.startsWord = signs[Math.min(at, twin)]!.startsWord;
  signs.splice(twin, 1);
}

/** By how low its ink lies on the left, in the middle and on the right. A dot is level, and is no accent. */
function accentOf(ink: Ink, box: Box, letter: string): string | undefined {
  // A small accent is mostly soft edge, so the pixels around the mark count too.
  const depths: number[] = [];
  for (let x = box.x - 1; x <= right(box); x++) {
    let [mass, moment] = [0, 0];
    for (let y = box.y - 1; y <= bottom(box); y++) {
      const value = y < bottom(box) || inkAt(ink, x, y) < INKED ? inkAt(ink, x, y) : 0;
      mass += value;
      moment += value * y;
    }
    if (mass >= 0.4 * INKED) depths.push(moment / mass / Math.max(2, box.height));
  }
  if (letter === "n") return depths.length >= 4 && box.width > box.height ? TILDE : undefined;
  const [first, last] = [depths[0]!, depths.at(-1)!];
  if (Math.min(first, last) - Math.min(...depths) >= 0.14) return CIRCUMFLEX;
  if (Math.abs(first - last) < 0.25) return undefined;
  return first < last ? GRAVE : ACUTE;
}
