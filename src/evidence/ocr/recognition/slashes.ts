import { type Ink, inkAt, INKED } from "./ink.js";
import type { Print } from "./print.js";
import { middleOf, type Sign, SURE, wordsIn } from "./signs.js";

/** Columns across for each row up. Italics lean by about 0.2, and are told apart by their other stems. */
const LEANS = [0.26, 0.32, 0.38, 0.44, 0.5];
const ITALIC_LEAN = 0.22;

/** In a path the model takes "/" for "J", "I", "f" or "l", and "/v" for "N". */
export function mendSlashes(signs: Sign[], print: Print): void {
  for (const sign of signs.filter(({ text, confidence }) => confidence < SURE && /^[JIlfi1[(|N]$/.test(text))) {
    const inPath =
      sign.startsWord || wordsIn(signs).some((word) => word.includes(sign) && word.some(({ text }) => text === "/"));
    const at = signs.indexOf(sign);
    // Tesseract places the first character of a line too far to the right.
    const places = at === 0 && sign.text !== "N" ? [sign, { ...sign, start: print.box.x }] : [sign];
    if (!inPath || !places.some((place) => isSlash(place, print)) || isItalic(print)) continue;
    const twin = [signs[at - 1], signs[at + 1]].some((other) => other?.text === "/");
    if (sign.text === "N") sign.text = signs[at + 1]?.text === "v" ? "/" : "/v";
    else if (!twin) sign.text = "/";
    else if (!sign.startsWord && !hasStem(sign, signs[at + 1], print)) signs.splice(at, 1);
  }
}

/** A tall stem stands by the slash, and is not the next letter's: the "l" of "/lib" is really there. */
function hasStem(sign: Sign, next: Sign | undefined, { ink, baseline, ascent }: Print): boolean {
  if (!/[lfI1]/.test(sign.text) || /[/bfhklA-Z]/.test(next?.text ?? "")) return false;
  for (let x = Math.floor(sign.start); x <= sign.end + 0.5 * ascent; x++) {
    if (weakestAlong(ink, x, baseline, Math.round(0.8 * ascent), 0) >= INKED) return true;
  }
  return false;
}

/** Some slanted line through the sign is all ink, and no upright one is nearly so. */
function isSlash(sign: Sign, { ink, baseline, ascent }: Print): boolean {
  const height = Math.round(0.88 * ascent);
  const [from, to] = sign.text === "N" ? [sign.start, middleOf(sign)] : [sign.start - 1, sign.end + 1];
  let slanted = 0;
  let column = 0;
  for (let x = from; x <= to; x += 0.5) {
    for (const lean of LEANS) {
      const weakest = weakestAlong(ink, x, baseline, height, lean);
      if (weakest > slanted) {
        slanted = weakest;
        column = x;
      }
    }
  }
  const uprights = [-1, -0.5, 0, 0.5, 1].map((by) => weakestAlong(ink, column + by, baseline, height, 0));
  return slanted >= INKED && slanted >= 2.5 * Math.max(...uprights);
}

/** The least ink on a line that stands on the baseline and passes column `x` half way up. */
function weakestAlong(ink: Ink, x: number, baseline: number, height: number, lean: number): number {
  let weakest = 255;
  for (let up = 0; up < height; up++)
    weakest = Math.min(weakest, between(ink, x + lean * (up - height / 2), baseline - 1 - up));
  return weakest;
}

function between(ink: Ink, x: number, y: number): number {
  const left = Math.floor(x);
  return inkAt(ink, left, y) * (left + 1 - x) + inkAt(ink, left + 1, y) * (x - left);
}

/** Stems gather their ink into few columns when they are followed at their own lean. */
function isItalic({ ink, baseline }: Print): boolean {
  const gathering = (lean: number): number => {
    let total = 0;
    for (let x = 0; x < ink.width; x++) {
      let sum = 0;
      for (let y = 0; y < baseline; y++) sum += inkAt(ink, Math.round(x + lean * (baseline - y)), y);
      total += sum * sum;
    }
    return total;
  };
  return gathering(ITALIC_LEAN) > gathering(0);
}
