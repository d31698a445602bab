import { SLOT, inQuotes, mapQuoted, outsideQuotes } from "../quotes.js";

export type Section = "preconditions" | "steps" | "expected" | "notes";

const SECTIONS: [Section, RegExp][] = [
  ["preconditions", /^(pre-?conditions?|pre-?requisites?|set-?up|background|given)$/i],
  ["steps", /^((test )?(steps?|procedure|actions?)|steps to (reproduce|follow|perform)|when)$/i],
  ["expected", /^(expect(ed|ations?)?( (results?|outcomes?|behaviou?r))?|results?|post-?conditions?|then)$/i],
  [
    "notes",
    /^(notes?|comments?|description|summary|purpose|objectives?|about|references?|see also|links?|environment|actual( results?)?|history|contents|table of contents)$/i,
  ],
];
const KEYWORD = /^(given|when|then|and|but)\s+/i;
const ARROW =
  /\s*(?:→|=>|->)\s+(?!\uE000\s*(?:$|[>→]|from|menu))|(?<=[\s.])\W{0,2}expected(?: result)?\W{0,2}:[*_]*\s*/iu;

export function sectionNamed(name: string): Section | undefined {
  const bare = withoutMarkup(name).replaceAll(/^[^\p{L}]+|[^\p{L}]+$/gu, "");
  return SECTIONS.find(([, names]) => names.test(bare))?.[0];
}

/** A line that is a section's name, or starts with one and a colon. */
export function labelled(text: string): { section: Section; rest: string } | undefined {
  const [, name = text, rest = ""] = /^([^:"]{1,30}):[*_]*\s*(.*)$/s.exec(text) ?? [];
  const section = sectionNamed(name);
  return section && { section, rest };
}

export function withoutMarkup(text: string): string {
  return text
    .replaceAll(/\*+|(?<!\w)_+|_+(?!\w)/g, "")
    .replaceAll(/\\(?=\p{P})/gu, "")
    .trim();
}

/** An action, and the result that the same item expects of it. */
export function halves(text: string): string[] {
  return outsideQuotes(text, (shape) => shape.replace(ARROW, "\n"))
    .split("\n")
    .filter((half) => half.trim() !== "");
}

/** The words of an item, and the sentence in them. Code, keys and bold names count as quoted. */
export function sentenceIn(written: string): { words: string; text: string; keyword?: string } {
  const bare = written
    .replace(/^\[[ xX]\]\s+/, "")
    .replace(/^(\*\*|__)(?!.*\1.*\1)(.*)\1$/s, "$2")
    .replaceAll(/<\/kbd>\s*\+\s*<kbd>/gi, "+")
    .replaceAll(/<kbd>(.*?)<\/kbd>/gi, '"$1"');
  const unescaped = mapQuoted(bare, (inside, whole) =>
    whole.startsWith("`") ? inQuotes(inside) : whole.replaceAll(/\\([*_#[\]<>`|~$])/g, "$1"),
  );
  const words = outsideQuotes(unescaped, (shape) =>
    withoutMarkup(
      shape.replaceAll(/(\*\*|__)(.+?)\1/g, (_, __, inside: string, at: number) =>
        inside.includes(SLOT) || (at === 0 && /^(given|when|then|and|but|click|type|press)$/i.test(inside))
          ? inside
          : `"${inside}"`,
      ),
    ),
  );
  return { words, text: words.replace(KEYWORD, ""), keyword: KEYWORD.exec(words)?.[1]!.toLowerCase() };
}
