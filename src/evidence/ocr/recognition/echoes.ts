import { glyphsOf, type Spelt } from "./glyphs.js";
import type { Print } from "./print.js";
import { middleOf, type Sign } from "./signs.js";

const LOOKALIKES = /^(1l|l1|S5|5S|0O|O0)$/;
/** A digit and its margins, over its height. */
const DIGIT_PITCH = 0.78;

/** Torn between two readings of a glyph, the model may give both: "/1lib" for "/lib", "909%" for "90%". */
export function dropEchoes(signs: Sign[], print: Print): void {
  for (const spelt of glyphsOf(signs, print)) {
    for (const echo of [...percentEchoes(spelt), ...lookalikeEchoes(spelt, print)]) {
      const at = signs.indexOf(echo);
      signs.splice(at, 1);
      if (echo.startsWord && signs[at]) signs[at].startsWord = true;
    }
  }
}

/** The upper ring of a "%" is read as a "9", and the lower as a comma. */
function percentEchoes({ word, glyphs }: Spelt): Sign[] {
  const [, digits, comma] = /^(\d+)%(,?)$/.exec(word.map(({ text }) => text).join("")) ?? [];
  const percent = glyphs.at(-1);
  if (!digits || !percent || percent.width < 0.85 * percent.height || percent.width > 1.4 * percent.height) return [];
  if (percent.height < 0.8 * glyphs[0]!.height) return [];
  const printed = glyphs
    .slice(0, -1)
    .reduce((sum, { width, height }) => sum + Math.max(1, Math.round(width / height / DIGIT_PITCH)), 0);
  const ring = digits.endsWith("9") && printed > 0 && printed === digits.length - 1;
  return [...(ring ? [word[printed]!] : []), ...(comma ? [word.at(-1)!] : [])];
}

/** With one glyph too few and none wide enough to be two, the lookalike that does not suit its neighbour goes. */
function lookalikeEchoes({ word, glyphs }: Spelt, { ascent }: Print): Sign[] {
  const at = word.findIndex((sign, index) => LOOKALIKES.test(sign.text + (word[index + 1]?.text ?? "")));
  if (at < 0 || glyphs.length !== word.length - 1) return [];
  const pair = word.slice(at, at + 2);
  const glyph = glyphs[at]!;
  const onGlyph = pair.every((sign) => Math.abs(middleOf(sign) - glyph.x - glyph.width / 2) <= 0.6 * ascent);
  if (!onGlyph || glyph.width > 0.8 * ascent || glyphs.some(({ width }) => width > 1.05 * ascent)) return [];
  const inLetters = /\p{L}/u.test((word[at + 2] ?? word[at - 1])?.text ?? "");
  return pair.filter(({ text }) => /\d/.test(text) === inLetters);
}
