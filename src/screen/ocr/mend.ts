import { mendAccents } from "./accents.js";
import { restoreDashes } from "./dashes.js";
import { dropFalseStop, mendSlashedZeros, mendZeros } from "./digits.js";
import { dropEchoes } from "./echoes.js";
import { mendFives } from "./fives.js";
import type { Language } from "./languages.js";
import { mendLetters } from "./letters.js";
import type { Print } from "./print.js";
import { mendPunctuation } from "./punctuation.js";
import { type Sign, trimOverlaps } from "./signs.js";
import { mendSlashes } from "./slashes.js";
import { closeNumbers, mendSpaces } from "./spaces.js";

/** Each changes a reading only where the shape of the ink says so. None knows what is being looked for. */
const MENDS = [
  trimOverlaps,
  mendLetters,
  mendSlashes,
  mendPunctuation,
  restoreDashes,
  mendSpaces,
  closeNumbers,
  dropEchoes,
  mendFives,
  mendZeros,
  mendSlashedZeros,
  dropFalseStop,
];

/** The mends take for granted a baseline, and letters that run from left to right. */
const OTHER_SCRIPT = /(?![\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}])\p{L}/u;

/** Checks what Tesseract read against the ink. */
export function mend(signs: Sign[], print: Print, languages: readonly Language[]): void {
  if (signs.length === 0 || signs.some(({ text }) => OTHER_SCRIPT.test(text))) return;
  for (const each of MENDS) each(signs, print);
  if (languages.every(({ code }) => code === "eng")) mendAccents(signs, print);
}
