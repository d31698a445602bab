import { bottom, right } from "../boxes.js";
import { coverOf } from "./ink.js";
import type { Print } from "./print.js";
import { middleOf, type Sign, wordsIn } from "./signs.js";

/** Width over height. In the tuning corpus's fonts a zero is narrower, and a proportional "O" is wider. */
const ZERO_SHAPE = 0.8;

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

/** The bar of a last "4" is read as a full stop. A real one ends the line on the baseline. */
export function dropFalseStop(signs: Sign[], { ink, box, baseline }: Print): void {
  const [before, last] = signs.slice(-2);
  if (before?.text !== "4" || last?.text !== ".") return;
  const column = { x: right(box) - 1, width: 1 };
  const onBaseline = coverOf(ink, { ...column, y: baseline - 1, height: 1 }) > 0;
  if (!onBaseline && coverOf(ink, { ...column, y: 0, height: baseline - 2 }) > 0) signs.pop();
}
