import { bottom, right, sharedWidth, union } from "../boxes.js";
import type { Box } from "../types.js";
import { coverOf, type Ink, inkAt, INKED, inked, type Span, spansOf } from "./ink.js";
import { type Print, printOf } from "./print.js";

/** Erases what Tesseract would take for letters: underlines, a caret, and an icon at either end. */
export function withoutClutter(ink: Ink): Print | undefined {
  eraseRules(ink);
  let print = printOf(ink);
  for (const find of [carets, icons, mnemonics]) {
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

/** An underline, or a border that the text touches. A descender that crosses it is kept. */
function eraseRules(ink: Ink): void {
  const { width, height, values } = ink;
  const rules = Array.from({ length: height }, (_, y) => (y === 0 || y >= 0.7 * height ? rulesIn(ink, y) : []));
  const near = (x: number, y: number): number => Math.max(inkAt(ink, x - 1, y), inkAt(ink, x, y), inkAt(ink, x + 1, y));
  for (const rows of spansOf(height, (y) => rules[y]!.length > 0)) {
    const spans = rules.slice(rows.start, rows.end).flat();
    // A browser breaks its underline at each descender, and leaves stubs too short to tell from an underscore.
    const whole = spans.reduce((sum, { start, end }) => sum + end - start, 0) >= 0.35 * width;
    for (const { start, end } of whole ? [{ start: 0, end: width }] : spans) {
      for (let x = start; x < end; x++) {
        const over = Math.min(inkAt(ink, x, rows.start - 1), near(x, rows.start - 2));
        const through = Math.min(near(x, rows.start - 1), Math.max(over, inkAt(ink, x, rows.end)), near(x, rows.end));
        for (let y = rows.start; y < rows.end; y++) values[y * width + x] = Math.min(values[y * width + x]!, through);
      }
    }
  }
}

/** Long runs of even ink under letters. Serifs can run together too, but their ink varies from pixel to pixel. */
function rulesIn(ink: Ink, y: number): Span[] {
  return spansOf(ink.width, (x) => inkAt(ink, x, y) >= INKED / 2).filter(({ start, end }) => {
    const width = end - start;
    if (width < 1.3 * ink.height) return false;
    let even = 0;
    for (let x = start + 1; x < end; x++) if (Math.abs(inkAt(ink, x, y) - inkAt(ink, x - 1, y)) <= 2) even++;
    const letters = coverOf(ink, { x: start, width, y: 1, height: Math.floor(0.6 * ink.height) });
    return even >= 0.55 * width && letters >= 0.4;
  });
}

/** A lone, even, thin bar that reaches above every letter and below the baseline. */
function carets({ ink, box, baseline }: Print): Box[] {
  const isBar = (x: number): boolean => {
    const least = Math.max(INKED, 0.8 * inkAt(ink, x, box.y + 1));
    for (let y = box.y; y < bottom(box) - 1; y++) if (inkAt(ink, x, y) < least) return false;
    return inked(ink, x, baseline);
  };
  const [bar, ...others] = spansOf(ink.width, isBar);
  if (!bar || others.length > 0 || bar.end - bar.start > Math.max(2, box.height / 8)) return [];
  const highest = spansOf(ink.width, (x) => inked(ink, x, box.y));
  const alone = highest.every(({ start, end }) => start >= bar.start && end <= bar.end);
  const crossings = spansOf(ink.height, (y) => inked(ink, bar.start - 1, y) && inked(ink, bar.end, y));
  // The stem of a dollar sign is crossed three times.
  return alone && crossings.length < 2 ? [{ x: bar.start, y: 0, width: bar.end - bar.start, height: ink.height }] : [];
}

/** A short line under one letter. An underscore has no letter over it. */
function mnemonics({ ink, baseline, ascent }: Print): Box[] {
  const found: Box[] = [];
  for (let y = baseline; y < Math.min(ink.height, baseline + 0.35 * ascent); y++) {
    for (const { start, end } of spansOf(ink.width, (x) => inked(ink, x, y))) {
      const run = { x: start, width: end - start };
      const letter = coverOf(ink, { ...run, y: baseline - Math.round(ascent), height: Math.round(0.8 * ascent) });
      const loose = y > baseline && coverOf(ink, { ...run, y: y - 1, height: 1 }) === 0;
      const shades = ink.values.subarray(y * ink.width + start + 1, y * ink.width + end - 1);
      const flat =
        run.width >= 0.5 * ascent &&
        shades.filter((shade) => shade === Math.min(...shades)).length >= 0.7 * shades.length;
      const last = coverOf(ink, { ...run, y: y + Math.ceil(ascent / 10), height: ink.height }) === 0;
      if (run.width >= 0.25 * ascent && letter >= 0.5 && (loose || (flat && y === baseline && last && run.width > 4))) {
        found.push({ x: start - 1, y, width: run.width + 2, height: ink.height });
      }
    }
  }
  return found;
}

/** An icon stands apart and is about square. It is solid, or overhangs the letters both above and below. */
function icons({ ink, marks, box }: Print): Box[] {
  const groups = spansOf(ink.width, (x) => coverOf(ink, { ...box, x, width: 1 }) > 0, Math.max(2, box.height / 6));
  if (groups.length < 2) return [];
  return [groups[0]!, groups.at(-1)!].flatMap(({ start, end }) => {
    const columns = { x: start - 1, y: 0, width: end - start + 2, height: ink.height };
    const own = marks.filter((mark) => sharedWidth(mark, columns) > 0);
    const rest = marks.filter((mark) => !own.includes(mark));
    const [icon, text] = [own.reduce<Box>(union, own[0]!), rest.reduce<Box>(union, rest[0]!)];
    if (icon.width < 0.7 * icon.height || icon.width > 1.4 * icon.height || icon.height < 0.8 * text.height) return [];
    const feet = rest
      .filter((mark) => mark.height >= 0.4 * text.height)
      .map(bottom)
      .sort((a, b) => a - b);
    const baseline = feet[Math.floor(feet.length / 3)] ?? bottom(text);
    const overhangs = own.some((mark) => mark.y < text.y && bottom(mark) > baseline && mark.width >= 0.7 * icon.width);
    const solid = own.some((mark) => mark.area >= 0.8 * icon.width * icon.height && mark.height >= 10);
    return solid || (overhangs && icon.height >= 1.25 * (baseline - text.y)) ? [columns] : [];
  });
}
