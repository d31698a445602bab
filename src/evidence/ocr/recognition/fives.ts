import type { Box } from "../../../base/boxes.js";
import { glyphsOf } from "./glyphs.js";
import { inkAt, type Ink } from "./ink.js";
import type { Print } from "./print.js";
import type { Sign } from "./signs.js";

/** Ink just under the centre. Of 416 tuning glyphs, each "S" had 0.35 or more, and 95% of fives under 0.2. */
const SPINE = 0.25;

/** Beside a capital or alone, a "5" is read as "S". The spine of an "S" crosses where the bowl of a "5" is hollow. */
export function mendFives(signs: Sign[], print: Print): void {
  if (!signs.some(({ text }) => text === "S")) return;
  for (const { word, glyphs } of glyphsOf(signs, print)) {
    if (word.length !== glyphs.length || word.some(({ text }) => /\p{Ll}/u.test(text))) continue;
    for (const [at, glyph] of glyphs.entries()) {
      if (word[at]!.text !== "S" || glyph.height < 0.75 * print.ascent) continue;
      const bowl = inkDown(print.ink, glyph, 0.33, 0.48);
      const spine = inkDown(print.ink, glyph, 0.5, 0.6);
      if (spine < SPINE && bowl > 1.5 * spine) word[at]!.text = "5";
    }
  }
}

/** From 0 to 1: the ink in the middle fifth of the glyph's width, between two shares of its height. */
function inkDown(ink: Ink, { x, y, width, height }: Box, from: number, to: number): number {
  const steps = [0.1, 0.3, 0.5, 0.7, 0.9];
  const samples = steps.flatMap((across) =>
    steps.map((down) =>
      inkAt(ink, Math.floor(x + (0.4 + 0.2 * across) * width), Math.floor(y + (from + (to - from) * down) * height)),
    ),
  );
  return samples.reduce((a, b) => a + b) / samples.length / 255;
}
