/** A word, a number, one sign of punctuation, or one character of a script that has no spaces. */
export interface Token {
  text: string;
  /** True when no space comes before it. */
  glued: boolean;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー`;
const LETTER = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}_])`;
/** An apostrophe inside a word and a separator inside a number do not end it: "can't", "1,086.00", "12:30". */
const WORD = String.raw`${LETTER}(?:${LETTER}|(?<=\p{L})'(?=\p{L})|(?<=\d)[.,:'](?=\d))*`;
/** A minus sign or a bare decimal point makes another number: "-86", "-$86", ".5". */
const NUMBER_START = String.raw`(?<!${LETTER}|[-.])(?:-\p{Sc}?\.?|\.)(?=\d)`;
const TOKEN = new RegExp(String.raw`(?:${NUMBER_START})?${WORD}|\S\p{M}*`, "gu");
const IS_WORD = new RegExp(LETTER, "u");
const NEEDLESS_SPACE = new RegExp(`(?<=[${UNSPACED}]) (?=[${UNSPACED}])`, "gu");

/** Tesseract parts words even in scripts that are written without spaces. */
export function joinWords(words: readonly string[]): string {
  return words.join(" ").replace(NEEDLESS_SPACE, "");
}

/** Drops the differences that a cue ignores. */
export function fold(text: string): string {
  return text
    .replace(/[‘’‚‛′`´ʼ‹›]/gu, "'")
    .replace(/[“”„‟″«»]/gu, '"')
    .replace(/[^\p{No}]+/gu, (part) => part.normalize("NFKC"))
    .replace(/''/g, '"')
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/[·∙⋅‧]/gu, "•")
    .replace(/\p{Cf}/gu, "")
    .toLowerCase()
    .replace(/ς/gu, "σ");
}

export function withoutAccents(text: string): string {
  return text.normalize("NFD").replaceAll(/\p{M}/gu, "");
}

export function tokenize(text: string): Token[] {
  const folded = fold(text);
  return Array.from(folded.matchAll(TOKEN), ({ 0: token, index }) => ({
    text: token,
    glued: index > 0 && !/\s/.test(folded[index - 1]!),
  }));
}

export function isWord(token: Token | undefined): boolean {
  return token !== undefined && IS_WORD.test(token.text);
}
