import { bottom, right, type Box } from "../../../base/boxes.js";
import { INKED, coverOf, inkAt, inked, spansOf, type Ink } from "./ink.js";
import { printOf, type Print } from "./print.js";
import { eraseRules } from "./rules.js";

/** Erases what Tesseract would take for letters: underlines and a caret. */
export function withoutClutter(ink: Ink): Print | undefined {
  eraseRules(ink);
  let print = printOf(ink);
  // Twice for carets, since the side of a field can be taller still.
  for (const find of [carets, carets, lastCaret, mnemonics]) {
    const clutter = print ? find(print) : [];
    for (const box of clutter) erase(ink, box);
    if (clutter.length > 0) print = printOf(ink);
  }
  return print;
}

function erase({ width, height, values }: Ink, box: Box): void {
  for (let y = Math.max(0, box.y); y < Math.min(height, bottom(box)); y++) {
    values.fill(0, y * width + Math.max(0, box.x), y * width + Math.min(width, right(box)));
  }
}

/** An even, thin bar that reaches above every letter and below the baseline: a caret, or a field's side. */
function carets({ ink, box, baseline }: Print): Box[] {
  const isBar = (x: number): boolean => {
    const least = Math.max(INKED, 0.8 * inkAt(ink, x, box.y + 1));
    for (let y = box.y; y < bottom(box) - 1; y++) if (inkAt(ink, x, y) < least) return false;
    return inked(ink, x, baseline);
  };
  const bars = spansOf(ink.width, isBar).filter(({ start, end }) => {
    // The stem of a dollar sign is crossed three times, and an underlined "I" at its foot.
    const crossings = spansOf(ink.height, (y) => inked(ink, start - 1, y) && inked(ink, end, y));
    const crossed = crossings.length > 1 || crossings.some((rows) => rows.start >= baseline);
    return !crossed && end - start <= Math.max(2, box.height / 8);
  });
  const highest = spansOf(ink.width, (x) => inked(ink, x, box.y));
  const alone = highest.every(({ start, end }) => bars.some((bar) => start >= bar.start - 1 && end <= bar.end + 1));
  if (!alone || bars.length > 2) return [];
  return bars.map(({ start, end }) => ({ x: start, y: 0, width: end - start, height: ink.height }));
}

/** A caret that ends the line. It is measured against the letters alone, since it dwarfs small ones. */
function lastCaret({ ink, box, marks }: Print): Box[] {
  const last = right(box) - 1;
  const [rows, ...others] = spansOf(ink.height, (y) => inked(ink, last, y));
  if (!rows || others.length > 0 || rows.end - rows.start < 0.8 * box.height) return [];
  let x = right(box);
  while (inked(ink, x - 1, rows.start) && inked(ink, x - 1, rows.end - 1)) x--;
  const bar = { x, y: rows.start, width: right(box) - x, height: rows.end - rows.start };
  // The arms of a "]" would make it wider than this, or leave it hollow.
  const solid = coverOf(ink, { ...bar, y: bar.y + (bar.height >> 1), height: 1 }) === 1;
  if (!solid || bar.width > Math.max(2, bar.height / 8)) return [];
  // The stem of a "g" or a "q" does not rise above its bowl.
  const reach = Math.ceil(bar.height / 3);
  if (coverOf(ink, { x: x - reach, width: reach, y: 0, height: bar.y + 1 }) > 0) return [];
  const feet = marks.filter((mark) => right(mark) <= x && mark.height >= 0.28 * bar.height).map(bottom);
  const baseline = feet.sort((a, b) => a - b)[Math.floor(feet.length / 3)] ?? 0;
  const drop = (bottom(bar) - baseline) / bar.height;
  return bottom(bar) - baseline >= 2 && drop >= 0.12 && drop <= 0.33 ? [{ ...bar, y: 0, height: ink.height }] : [];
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
