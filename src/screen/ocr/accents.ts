import { bottom, right, sharedWidth, union } from "../boxes.js";
import type { Box } from "../types.js";
import { type Ink, inkAt } from "./ink.js";
import type { Print } from "./print.js";
import { type Sign, signAt } from "./signs.js";

const [GRAVE, ACUTE, CIRCUMFLEX, TILDE, DIAERESIS] = ["\u0300", "\u0301", "\u0302", "\u0303", "\u0308"];

/** The English model knows only "é". It drops any other accent, so "Müller" would pass for "Muller". */
export function mendAccents(signs: Sign[], { ink, marks, baseline, ascent }: Print): void {
  const floating = marks.filter((mark) => bottom(mark) <= baseline - 0.55 * ascent && mark.height <= 0.36 * ascent);
  for (const sign of signs.filter(({ text }) => /^[aeouéAEOUn]$/.test(text))) {
    const over = floating.filter((mark) => signAt(signs, mark.x + mark.width / 2) === sign && isOverBowl(mark));
    if (over.length === 0) continue;
    const letter = sign.text.normalize("NFD")[0]!;
    const accent = over.length === 2 ? DIAERESIS : accentOf(ink, over.reduce<Box>(union, over[0]!), letter);
    if (accent && (letter !== "n" || accent === TILDE)) sign.text = (letter + accent).normalize("NFC");
  }

  /** Not the dot of an "i" or a "j" next door, which has a stem under it, nor a quote, which has nothing. */
  function isOverBowl(mark: Box): boolean {
    return marks.some(
      (base) => base.y >= bottom(mark) && base.width >= 0.45 * ascent && sharedWidth(base, mark) >= mark.width - 1,
    );
  }
}

/** By the slope of its ink. A dot has none, and is no accent. */
function accentOf(ink: Ink, box: Box, letter: string): string | undefined {
  let [mass, sumX, sumY, sumXY, sumXX, sumYY] = [0, 0, 0, 0, 0, 0];
  for (let y = box.y - 1; y < bottom(box); y++) {
    for (let x = box.x - 1; x <= right(box); x++) {
      const weight = inkAt(ink, x, y);
      mass += weight;
      sumX += weight * x;
      sumY += weight * y;
      sumXY += weight * x * y;
      sumXX += weight * x * x;
      sumYY += weight * y * y;
    }
  }
  const slope = (sumXY - (sumX * sumY) / mass) / Math.sqrt((sumXX - sumX ** 2 / mass) * (sumYY - sumY ** 2 / mass));
  if (letter === "n") return box.width >= 4 && box.width >= 1.5 * box.height ? TILDE : undefined;
  if (Math.abs(slope) >= 0.4) return slope > 0 ? GRAVE : ACUTE;
  return box.width >= 3 && box.width > box.height && box.height >= 2 && Math.abs(slope) < 0.2 ? CIRCUMFLEX : undefined;
}
