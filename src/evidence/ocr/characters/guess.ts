import type { Ink } from "../recognition/ink.js";
import { ICON, KINDS, OTHER_TEXT, chancesOf } from "./network.js";
import { portraitOf } from "./portrait.js";

/** A chance that is enough for a guess to stand against an unsure reading, or with none. */
export const CERTAIN = 0.9;

/** In heights. Only an ellipsis or a dash is this wide. */
const WIDEST = 7;
/** With no letter beside them, nothing shows the size or the place that tells these apart. A cue ignores case. */
const ALIKE = ["-_", "'`", "cC", "oO", "pP", "sS", "uU", "vV", "wW", "xX", "zZ", "kK", "yY", "jJ"];

/** What a shape that stands alone is, by the network for lone characters. */
export class Guess {
  private constructor(private readonly chances: readonly number[]) {}

  /**
   * Undefined if there is no ink, or too much for one character. `textOdds` makes text that many times more likely
   * against an icon.
   */
  static of(ink: Ink, textOdds = 1): Guess | undefined {
    const portrait = ink.width <= WIDEST * ink.height ? portraitOf(ink) : undefined;
    if (!portrait) return undefined;
    const odds = chancesOf(portrait).map((chance, at) => (KINDS[at] === ICON ? chance : chance * textOdds));
    const total = odds.reduce((a, b) => a + b);
    return new Guess(odds.map((each) => each / total));
  }

  /** The likeliest character, even if the shape is more likely to be none. */
  get character(): string {
    const characters = KINDS.filter((kind) => kind !== ICON && kind !== OTHER_TEXT);
    const best = characters.reduce((a, b) => (this.#own(b) > this.#own(a) ? b : a));
    return best === "_" ? "-" : best;
  }

  /** That it is the likeliest character. */
  get chance(): number {
    return this.chanceOf(this.character)!;
  }

  /** That it is several characters, or one that the network does not know. */
  get chanceOfOtherText(): number {
    return this.#own(OTHER_TEXT);
  }

  /** That it is this character, or one that is drawn alike. Undefined for a text that the network does not know. */
  chanceOf(text: string): number | undefined {
    if (text === ICON || text === OTHER_TEXT || !KINDS.includes(text)) return undefined;
    const alike = ALIKE.find((group) => group.includes(text))?.split("") ?? [text];
    return alike.reduce((sum, each) => sum + this.#own(each), 0);
  }

  #own(kind: string): number {
    return this.chances[KINDS.indexOf(kind)]!;
  }
}
