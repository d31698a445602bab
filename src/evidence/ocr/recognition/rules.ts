import { INKED, coverOf, inkAt, spansOf, type Ink, type Span } from "./ink.js";

/** The most ink that a rule has in a row through which the letters still show. */
const FAINT = 180;
/**
 * Of a row of bold serifs: the share of it that stems stand on, and how far its ink dips. They were chosen on Liberation
 * Serif, bold and in capitals.
 */
const SERIFS = { leastStems: 0.25, mostStems: 0.9, dip: 0.75 };

/** Erases an underline, or a border that the text touches. A descender that crosses it is kept. */
export function eraseRules(ink: Ink): void {
  const { width, height } = ink;
  const rules = Array.from({ length: height }, (_, y) => (y === 0 || y >= 0.7 * height ? rulesIn(ink, y) : []));
  for (const rows of spansOf(height, (y) => rules[y]!.length > 0)) {
    const spans = rules.slice(rows.start, rows.end).flat();
    // A browser breaks its underline at each descender, and leaves stubs too short to tell from an underscore.
    const isWhole =
      spans.reduce((sum, { start, end }) => sum + end - start, 0) >= 0.35 * width ||
      coverOf(ink, { x: 0, y: rows.start, width, height: 1 }) >= 0.7;
    const isOpaque = (y: number): boolean => y >= rows.start && y < rows.end && tintOf(ink, y, spans[0]!) > FAINT;
    const opaque = spansOf(height, isOpaque);
    if (!isWhole && opaque.length > 0) {
      eraseOpaque(ink, rows, spans);
      continue;
    }
    for (let y = Math.max(0, rows.start - 1); y <= Math.min(height - 1, rows.end); y++) {
      if (!isOpaque(y)) lift(ink, y, Math.min(FAINT, tintOf(ink, y, spans[0]!)));
    }
    for (const each of opaque) eraseOpaque(ink, each, [{ start: 0, end: width }]);
  }
}

/** The ink that nearly all of these columns have in the row. */
function tintOf({ width, values }: Ink, y: number, { start, end }: Span): number {
  return values.slice(y * width + start, y * width + end).sort()[(end - start) >> 3]!;
}

/** A rule that covers only part of a row tints it, and the letters show through. */
function lift({ width, values }: Ink, y: number, tint: number): void {
  for (let at = y * width; at < (y + 1) * width; at++) values[at] = (255 * (values[at]! - tint)) / (255 - tint);
}

function eraseOpaque(ink: Ink, rows: Span, spans: readonly Span[]): void {
  const { width, values } = ink;
  const near = (x: number, y: number): number => Math.max(inkAt(ink, x - 1, y), inkAt(ink, x, y), inkAt(ink, x + 1, y));
  // With a gap under the letters, whatever comes down to the rule is a descender.
  const isDetached = coverOf(ink, { x: 0, y: rows.start - 1, width, height: 1 }) < 0.2;
  for (const { start, end } of spans) {
    for (let x = start; x < end; x++) {
      const through = isDetached
        ? inkAt(ink, x, rows.start - 1)
        : Math.min(near(x, rows.start - 1), inkAt(ink, x, rows.end));
      for (let y = rows.start; y < rows.end; y++) values[y * width + x] = Math.min(values[y * width + x]!, through);
    }
  }
}

/** Long runs of even ink under letters. Light serifs can run together too, but their ink varies from pixel to pixel. */
function rulesIn(ink: Ink, y: number): Span[] {
  return spansOf(ink.width, (x) => inkAt(ink, x, y) >= INKED / 2).filter(({ start, end }) => {
    const width = end - start;
    if (width < 1.3 * ink.height) return false;
    let even = 0;
    for (let x = start + 1; x < end; x++) if (Math.abs(inkAt(ink, x, y) - inkAt(ink, x - 1, y)) <= 2) even++;
    const letters = coverOf(ink, { x: start, width, y: 1, height: Math.floor(0.6 * ink.height) });
    // The upper bar of "=" is no letter.
    const isHollow = coverOf(ink, { x: start, width, y: (ink.height - 1) >> 1, height: 1 }) === 0;
    return even >= 0.55 * width && letters >= 0.4 && !isHollow && !areBoldSerifs(ink, y, { start, end });
  });
}

/** These are as even as a rule. But stems stand on them, and their ink dips where two letters meet. */
function areBoldSerifs(ink: Ink, y: number, { start, end }: Span): boolean {
  const stems = coverOf(ink, { x: start, width: end - start, y: y === 0 ? 1 : y - 1, height: 1 });
  const shades = ink.values.slice(y * ink.width + start + 1, y * ink.width + end - 1).sort();
  const usual = shades[shades.length >> 2]!;
  return stems >= SERIFS.leastStems && stems < SERIFS.mostStems && shades[0]! < SERIFS.dip * usual;
}
