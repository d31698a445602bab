import type { Box } from "../../../base/boxes.js";
import { withoutCarets } from "./carets.js";
import { coverOf, erase, inked, spansOf, type Ink } from "./ink.js";
import { printOf, type Print } from "./print.js";
import { eraseRules } from "./rules.js";

/** Erases what Tesseract would take for letters: underlines and a caret. */
export function withoutClutter(ink: Ink): Print | undefined {
  eraseRules(ink);
  const print = withoutCarets(ink);
  const lines = print ? mnemonics(print) : [];
  for (const line of lines) erase(ink, line);
  return lines.length > 0 ? printOf(ink) : print;
}

/** A short line under one letter. An underscore has no letter over it. */
function mnemonics({ ink, baseline, ascent }: Print): Box[] {
  const found: Box[] = [];
  for (let y = baseline; y < Math.min(ink.height, baseline + 0.35 * ascent); y++) {
    for (const { start, end } of spansOf(ink.width, (x) => inked(ink, x, y))) {
      const run = { x: start, width: end - start };
      // The short tail of a "y" may hang from its letter by a corner.
      const over = run.width < 0.4 * ascent ? { x: start - 1, width: run.width + 2 } : run;
      const loose = y > baseline && coverOf(ink, { ...over, y: y - 1, height: 1 }) === 0;
      // An "L" covers its line only with its foot.
      const height = Math.round((loose ? 1 : 0.8) * ascent);
      const letter = coverOf(ink, { ...run, y: baseline - Math.round(ascent), height });
      const shades = ink.values.subarray(y * ink.width + start + 1, y * ink.width + end - 1);
      const flat =
        run.width >= 0.5 * ascent &&
        shades.filter((shade) => shade === Math.min(...shades)).length >= 0.7 * shades.length;
      const last = coverOf(ink, { ...run, y: y + Math.max(2, Math.ceil(ascent / 10)), height: ink.height }) === 0;
      if (run.width >= 0.25 * ascent && letter >= 0.5 && (loose || (flat && y === baseline && last && run.width > 4))) {
        found.push({ x: start - 1, y, width: run.width + 2, height: ink.height });
      }
    }
  }
  return found;
}
