import { bottom, right, type Box } from "../../../base/boxes.js";
import type { Shape } from "../layout/shapes.js";
import { INKED, coverOf, spansOf } from "./ink.js";
import type { Print } from "./print.js";
import { middleOf, signAt, type Sign } from "./signs.js";

/**
 * A model that learnt from prose drops or bends the punctuation of file names, paths and prices.
 * Those shapes are simple enough to check against the ink.
 */
export function mendPunctuation(signs: Sign[], print: Print): void {
  for (const underscore of underscores(print)) restore(signs, print, "_", underscore, /[_—-]/);
  for (const mark of print.marks) if (isStop(mark, print)) mendStop(signs, print, mark);
  restoreLastColon(signs, print);
}

/** A label's colon is passed over when it is set close to the last letter. */
function restoreLastColon(signs: Sign[], { marks, box, baseline, ascent }: Print): void {
  const last = signs.at(-1)!;
  const [upper, lower] = marks.slice(-2).sort((a, b) => a.y - b.y);
  if (!upper || !lower || !/[\p{L}\d]/u.test(last.text)) return;
  const isDot = (mark: Box): boolean =>
    Math.max(mark.width, mark.height) <= Math.max(2, 0.28 * ascent) && right(mark) >= right(box) - 1;
  if (!isDot(upper) || !isDot(lower) || bottom(lower) !== baseline || upper.y < baseline - 0.85 * ascent) return;
  signs.push({ ...last, text: ":", start: lower.x, end: right(lower), startsWord: false });
}

function underscores({ ink, baseline, ascent }: Print): Box[] {
  const top = baseline - Math.round(0.8 * ascent);
  const depth = Math.ceil(0.45 * ascent);
  // An underscore can be thinner than a pixel, and fall across two rows.
  const cover = (x: number, width: number, down: number, height = 1): number =>
    coverOf(ink, { x, width, y: baseline + down, height }, INKED / 2);
  const isBare = (x: number): boolean =>
    coverOf(ink, { x, width: 1, y: top, height: baseline - top - 1 }) === 0 && cover(x, 1, 0, depth) > 0;
  const isLevel = ({ x, width }: Box): boolean =>
    spansOf(depth + 2, (down) => cover(x + (width >> 1), 1, down) > 0).some(
      ({ start, end }) => end - start <= width / 2 && cover(x, width, (start + end - 1) >> 1) >= 0.8,
    );
  return spansOf(ink.width, isBare)
    .map(({ start, end }) => ({ x: start, y: baseline, width: end - start, height: 1 }))
    .filter((box) => box.width >= Math.max(3, 0.36 * ascent) && isLevel(box));
}

/** A full stop or a comma: small, on the baseline, with nothing over it. */
function isStop(mark: Shape, { ink, baseline, ascent }: Print): boolean {
  const small = mark.width <= Math.max(2, 0.33 * ascent) && mark.y >= baseline - 0.33 * ascent;
  const over = {
    ...mark,
    y: baseline - Math.round(0.75 * ascent),
    height: mark.y - baseline + Math.round(0.75 * ascent),
  };
  // Kerning tucks a comma under the bar of a "4".
  const overhang = bottom(mark) > baseline && mark.height > mark.width ? 0.5 : 0;
  return small && mark.y < baseline && bottom(mark) >= baseline && coverOf(ink, over) <= overhang;
}

function mendStop(signs: Sign[], print: Print, mark: Shape): void {
  const hangs =
    (bottom(mark) - print.baseline >= Math.max(1, 0.1 * print.ascent) && mark.height > mark.width) ||
    hasFaintTail(mark, print);
  const sign = restore(signs, print, hangs ? "," : ".", mark, /[.,:;!?…_]/);
  const at = sign ? signs.indexOf(sign) : 0;
  const inNumber = /^\d[.,]\d$/.test(
    signs
      .slice(at - 1, at + 2)
      .map(({ text }) => text)
      .join(""),
  );
  if (sign?.text === "." && hangs && signs[at + 1]?.startsWord && /[a-ik-z]/.test(signs[at + 1]!.text)) sign.text = ",";
  if (sign && inNumber && (hangs || bottom(mark) === print.baseline)) sign.text = hangs ? "," : ".";
}

/** The tail of a small serif comma is too faint to be part of its mark. Unlike an underline, it ends at the sides. */
function hasFaintTail({ x, width }: Box, { ink, baseline, ascent }: Print): boolean {
  const has = (from: number, columns: number, down: number): boolean =>
    coverOf(ink, { x: from, width: columns, y: baseline + down, height: 1 }, INKED / 3) > 0;
  return ascent <= 12 && has(x, width, 0) && has(x - 1, width + 1, 1) && !has(x + width, 2, 1) && !has(x - 3, 1, 1);
}

/** Puts the character in where it was left out, and closes up a space that was read in its place. */
function restore(signs: Sign[], print: Print, text: string, mark: Box, readAs: RegExp): Sign | undefined {
  const middle = mark.x + mark.width / 2;
  const reach = mark.width / 2 + 0.7 * print.ascent;
  const near = signs.filter((sign) => readAs.test(sign.text) && Math.abs(middleOf(sign) - middle) <= reach);
  let sign = near.length > 0 ? signAt(near, middle) : undefined;
  if (!sign) {
    const after = signs.findIndex((each) => middleOf(each) > middle);
    const spaces = [after, after - 1, after + 1].filter(
      (at) => at > 0 && signs[at]?.startsWord && Math.abs(signs[at].start - right(mark)) <= 0.6 * print.ascent,
    );
    const betweenDigits = /^\d\d$/.test(`${signs[after - 1]?.text}${signs[after]?.text}`);
    const at = spaces[0] ?? (betweenDigits ? after : undefined);
    if (at === undefined) return undefined;
    sign = { text, start: mark.x, end: right(mark), confidence: signs[at]!.confidence, startsWord: false };
    signs.splice(at, 0, sign);
  }
  const next = signs[signs.indexOf(sign) + 1];
  // The hook of a "j" reaches back under the baseline, towards the dot of ".json".
  const depth = sign.text === "." && next?.text === "j" ? print.ink.height : print.baseline;
  const before = gapFrom(print, mark.x - 1, -1);
  const after = gapFrom(print, right(mark), 1, depth);
  const tight = 0.35 * print.ascent;
  if (next && (sign.text === "_" ? after < tight : after <= before + 0.15 * print.ascent)) next.startsWord = false;
  if (sign !== signs[0] && before < tight) sign.startsWord = false;
  return sign;
}

/** The bare columns from `x` to the next letter on the left or right. */
function gapFrom({ ink, baseline, ascent }: Print, x: number, direction: number, depth = baseline): number {
  let gap = 0;
  while (gap < ascent && coverOf(ink, { x: x + direction * gap, y: 0, width: 1, height: depth }) === 0) gap++;
  return gap;
}
