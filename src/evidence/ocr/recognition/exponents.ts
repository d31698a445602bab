import { bottom, right, union, type Box } from "../../../base/boxes.js";
import type { Word } from "../../types.js";
import { printOf, type Print } from "./print.js";
import { confidenceOf } from "./words.js";

/** A confidence. A raised "*" or "™" is read as a letter with less. */
const SURE_LETTER = 80;
const RAISED: Record<string, string> = { ...Object.fromEntries([..."⁰¹²³⁴⁵⁶⁷⁸⁹"].entries()), "-": "⁻" };

/** A line that ends in small, raised glyphs, in its two parts. */
export interface Power {
  base: Print;
  exponent: Print;
}

/** The model reads "10³⁰" as "103°" or "1030", which are other numbers. So such an ending is read by itself. */
export function powerIn(print: Print): Power | undefined {
  const { marks, baseline, ascent } = print;
  const last = marks.findLastIndex((mark) => bottom(mark) > baseline - 0.25 * ascent);
  const raised = marks.slice(last + 1);
  // A quote, an asterisk or a degree sign is lower than a raised digit.
  if (last < 0 || !raised.some(({ height }) => height >= Math.max(5, 0.5 * ascent))) return undefined;
  const { x } = raised.reduce<Box>(union, raised[0]!);
  const end = Math.max(...marks.slice(0, last + 1).map(right));
  if (x < end - 1 || x - end > 0.4 * ascent) return undefined;
  const base = columnsOf(print, 0, x);
  const exponent = columnsOf(print, x, print.ink.width);
  return base && exponent && { base, exponent };
}

/** The words of a base and of its exponent as one line. Nothing unless that is a whole number or a letter. */
export function withExponent(base: readonly Word[], exponent: readonly Word[]): Word[] | undefined {
  const last = base.at(-1);
  const raised = exponent.map(({ text }) => text).join("");
  // A raised letter makes no other number, and a cue can only have it plain. An "o" or an "l" is as likely a sign.
  const isLetter = /^[a-hj-km-np-z]$/i.test(raised) && confidenceOf(exponent) >= SURE_LETTER;
  if (!last || !(isLetter || /^-?\d+$/.test(raised))) return undefined;
  const parts = [last, ...exponent];
  const word = {
    text: last.text + [...raised].map((sign) => RAISED[sign] ?? sign.toLowerCase()).join(""),
    box: parts.map(({ box }) => box).reduce(union),
    confidence: Math.min(...parts.map(({ confidence }) => confidence)),
  };
  return [...base.slice(0, -1), word];
}

function columnsOf({ ink }: Print, start: number, end: number): Print | undefined {
  const values = ink.values.map((value, at) => (at % ink.width >= start && at % ink.width < end ? value : 0));
  return printOf({ ...ink, values });
}
