import { bottom, right, type Box } from "../../../base/boxes.js";
import { glyphsOf } from "./glyphs.js";
import { coverOf, inkAt, type Ink } from "./ink.js";
import type { Print } from "./print.js";
import { SURE, middleOf, wordsIn, type Sign } from "./signs.js";

/** Width over height. In the tuning corpus's fonts a zero is narrower, and a proportional "O" is wider. */
const ZERO_SHAPE = 0.8;
const NARROWEST_OH = 0.75;

/** The model is sure that "Count: 0" ends in the letter "O". With no letter beside it, the shape decides. */
export function mendZeros(signs: Sign[], { marks, baseline, ascent }: Print): void {
  for (const word of wordsIn(signs)) {
    for (const [at, sign] of word.entries()) {
      const around = (word[at - 1]?.text ?? "") + (word[at + 1]?.text ?? "");
      if (!/[0Oo©@]/.test(sign.text) || /[\p{L}'’]/u.test(around)) continue;
      const ring = marks.find(
        (mark) => mark.x <= middleOf(sign) && right(mark) >= middleOf(sign) && mark.height >= 0.8 * ascent,
      );
      if (!ring || bottom(ring) > baseline + 0.08 * ascent || (sign.text === "@" && !/\d/.test(around))) continue;
      if (ring.width < ZERO_SHAPE * ring.height) sign.text = "0";
    }
  }
}

/** In a narrow font, the "O" of "LibreOffice" is read as an unsure zero. */
export function mendOhs(signs: Sign[], { marks, ascent }: Print): void {
  for (const [at, sign] of signs.entries()) {
    if (sign.text !== "0" || sign.confidence >= SURE) continue;
    const around = signs.slice(Math.max(0, at - 2), at + 3);
    const isInWord = /^\p{L}{2}0\p{L}{2}$/u.test(around.map(({ text }) => text).join(""));
    const ring = marks.find((mark) => right(mark) >= middleOf(sign) && mark.height >= 0.8 * ascent);
    if (!isInWord || around.slice(1).some(({ startsWord }) => startsWord) || !ring) continue;
    if (ring.width >= NARROWEST_OH * ring.height) sign.text = "O";
  }
}

/** A slashed or dotted zero is read as another digit. Only a zero is closed on both sides and widest at its waist. */
export function mendSlashedZeros(signs: Sign[], print: Print): void {
  const isSuspect = ({ text, confidence }: Sign): boolean => confidence < SURE && /[268]/.test(text);
  if (!signs.some(isSuspect)) return;
  for (const { word, glyphs } of glyphsOf(signs, print)) {
    if (word.length !== glyphs.length) continue;
    for (const [at, sign] of word.entries()) if (isSuspect(sign) && isOval(print.ink, glyphs[at]!)) sign.text = "0";
  }
}

function isOval(ink: Ink, { x, y, width, height }: Box): boolean {
  if (height < 8 || width > ZERO_SHAPE * height) return false;
  // To a part of a pixel: the paper that a row crosses, from one side, before it has met a pixel's worth of ink.
  const inset = (row: number, from: number, direction: number): number => {
    let paper = 0;
    let met = 0;
    for (let by = 0; by <= width && met < 1; by++) {
      met += inkAt(ink, from + direction * by, row) / 255;
      paper += Math.max(0, 1 - met);
    }
    return paper;
  };
  const insets = Array.from({ length: height }, (_, row) => inset(y + row, x - 1, 1) + inset(y + row, x + width, -1));
  const waist = insets.slice(Math.floor(0.35 * height), Math.ceil(0.65 * height));
  return Math.max(...waist) <= Math.min(...insets) + 0.05 * height;
}

/** The bar of a last "4" is read as a full stop. A real one ends the line on the baseline. */
export function dropFalseStop(signs: Sign[], { ink, box, baseline }: Print): void {
  const [before, last] = signs.slice(-2);
  if (before?.text !== "4" || last?.text !== ".") return;
  const column = { x: right(box) - 1, width: 1 };
  const onBaseline = coverOf(ink, { ...column, y: baseline - 1, height: 1 }) > 0;
  if (!onBaseline && coverOf(ink, { ...column, y: 0, height: baseline - 2 }) > 0) signs.pop();
}
