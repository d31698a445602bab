import type { Random } from "./random.js";

/** Each character, and the one that is most easily taken for it. */
const DIGITS = new Map(
  Object.entries({ 0: "8", 1: "7", 2: "7", 3: "8", 4: "1", 5: "6", 6: "8", 7: "1", 8: "6", 9: "0" }),
);
const LETTERS = new Map("ao bh ce do ec ft gq hb il ji kx li mn nh oa pq rn sz tf uv vy wv yv".split(" ").map(pair));
const NEGATIONS: [RegExp, string][] = [
  [/ not /, " "],
  [/cannot/, "can"],
  [/\bdis(abled)/, "en$1"],
  [/\ben(abled)/, "dis$1"],
  [/\bdis(connected)/, "$1"],
  [/ (is|will|are) /, " $1 not "],
  [/ (\w+ed|sent|paid)$/, " not $1"],
];

function pair(letters: string): [string, string] {
  return [letters[0]!, letters[1]!];
}

/** The phrase with a digit, a letter, a negation, a sign or its first digit changed, where that is not on the screen. */
export function nearMisses(phrase: string, onScreen: readonly string[], random: Random): string[] {
  const swap = (lookalikes: Map<string, string>): string => {
    const places = [...phrase].flatMap((char, at) => (lookalikes.has(char.toLowerCase()) ? [at] : []));
    if (places.length === 0) return phrase;
    const at = random.pick(places);
    return phrase.slice(0, at) + lookalikes.get(phrase[at]!.toLowerCase())! + phrase.slice(at + 1);
  };
  const negation = NEGATIONS.find(([pattern]) => pattern.test(phrase));
  const misses = [
    swap(DIGITS),
    swap(LETTERS),
    negation ? phrase.replace(...negation) : phrase,
    phrase.replace(/^(?:-|\d(?=\d))(?=[\d,]+\.\d\d$)/, ""),
  ];
  return misses.filter((miss) => !onScreen.some((text) => holds(text, miss)));
}

/** Looser than cue matching and separate from it, so that a fault there cannot hide a near miss. */
function holds(text: string, part: string): boolean {
  const escaped = part.replace(/[^\p{L}\d ]/gu, (sign) => `\\u{${sign.codePointAt(0)!.toString(16)}}`);
  return new RegExp(`(?<![\\p{L}\\d]|^-)${escaped}(?![\\p{L}\\d])`, "iu").test(text);
}
