import { inkAt, type Span } from "./ink.js";
import { wordSpansOf, type Print } from "./print.js";

/** The share of ink in a word, up to the height of its small letters. */
const HEAVY = 0.5;
/** In ascents. A letter or two, or an icon, says nothing of the font. */
const NARROWEST_WORD = 2;
/** In pixels. Taller letters stay apart, however bold. */
const HIGHEST_ASCENT = 9;

/** Whether a word of the line is so small and bold that its letters run together. */
export function isHeavy(print: Print): boolean {
  const { ink, baseline, ascent } = print;
  if (ascent > HIGHEST_ASCENT) return false;
  const top = Math.max(0, Math.round(baseline - 0.7 * ascent));
  const shareOf = ({ start, end }: Span): number => {
    let sum = 0;
    for (let y = top; y < baseline; y++) for (let x = start; x < end; x++) sum += inkAt(ink, x, y);
    return sum / (255 * (end - start) * (baseline - top));
  };
  const words = wordSpansOf(print, 0.3);
  return words.some((word) => word.end - word.start >= NARROWEST_WORD * ascent && shareOf(word) >= HEAVY);
}
