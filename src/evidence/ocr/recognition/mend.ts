import { mendFalseEquals, restoreDashes } from "./dashes.js";
import { dropFalseStop, mendOhs, mendSlashedZeros, mendZeros } from "./digits.js";
import { dropEchoes } from "./echoes.js";
import { mendFives } from "./fives.js";
import { ENGLISH, type Language } from "./languages.js";
import { mendBars, mendLetters } from "./letters.js";
import type { Print } from "./print.js";
import { mendPunctuation } from "./punctuation.js";
import { type Sign, trimOverlaps } from "./signs.js";
import { mendSlashes } from "./slashes.js";
import { closeNumbers, dropFalseUnderscores, partAtWideGaps, partFromIcons } from "./spaces.js";

type Mend = (signs: Sign[], print: Print) => void;

/** Each changes a reading only where the shape of the ink says so. None knows what is being looked for. */
const PROSE_MENDS: readonly Mend[] = [
  mendLetters,
  mendSlashes,
  mendPunctuation,
  restoreDashes,
  closeNumbers,
  dropEchoes,
  mendFives,
  mendZeros,
  mendSlashedZeros,
  dropFalseStop,
];
/** English learnt from screens, and misses only wide gaps, a narrow "O", a lone "l", and punctuation that is faint or touches a letter. */
const SCREEN_MENDS: readonly Mend[] = [
  mendPunctuation,
  restoreDashes,
  mendFalseEquals,
  dropFalseUnderscores,
  partAtWideGaps,
  partFromIcons,
  mendOhs,
  mendBars,
];

/** The mends take for granted a baseline, and letters that run from left to right. */
const OTHER_SCRIPT = /(?![\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}])\p{L}/u;

/** Checks what Tesseract read against the ink. */
export function mend(signs: Sign[], print: Print, language: Language): void {
  if (signs.length === 0 || signs.some(({ text }) => OTHER_SCRIPT.test(text))) return;
  trimOverlaps(signs);
  for (const each of language === ENGLISH ? SCREEN_MENDS : PROSE_MENDS) each(signs, print);
}
