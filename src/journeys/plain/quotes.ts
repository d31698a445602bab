/** Word processors pair quotes in many ways, and sometimes wrongly, so any double quote closes any other. */
const QUOTED = new RegExp(
  [
    String.raw`"((?:\\"(?=.*")|[^"])*)"`,
    String.raw`[“”„‟]((?:[^“”„‟"]|"(?=.*[“”]))*)[“”"]`,
    String.raw`"([^"“”]*)[“”]`,
    String.raw`«\s*(.*?)\s*»`,
    String.raw`(?<![\p{L}\p{N}])['‘‚](.*?)['’‘](?![\p{L}\p{N}])`,
    "`([^`]*)`",
  ].join("|"),
  "gu",
);

/** Stands for a quoted text in a sentence's shape. No keyboard has it. */
export const SLOT = "\uE000";

export interface Split {
  /** The sentence with a `SLOT` for each quoted text, single spaces and no final stop. */
  shape: string;
  quotes: string[];
}

/** Parts a sentence from the texts that it quotes, so that nothing in those can be taken for its wording. */
export function split(text: string): Split {
  const quotes: string[] = [];
  const shape = mapQuoted(text.replaceAll(SLOT, "\uFFFD"), (inside) => {
    quotes.push(inside);
    return SLOT;
  })
    .replaceAll(/\p{Cf}/gu, "")
    .replaceAll("’", "'")
    .replaceAll(/\s+/g, " ")
    .replace(/ ?[.:;,!]* ?$/, "")
    .trim();
  return { shape, quotes };
}

/** Replaces each quoted text, quotes and all. */
export function mapQuoted(text: string, change: (inside: string, whole: string) => string): string {
  return text.replaceAll(QUOTED, (whole, ...groups: unknown[]) => {
    const at = groups.findIndex((group) => group !== undefined);
    return change(at === 0 ? (groups[0] as string).replaceAll('\\"', '"') : (groups[at] as string), whole);
  });
}

export function inQuotes(text: string): string {
  return `"${text.replaceAll('"', '\\"')}"`;
}

/** Applies `change` to the sentence with its quoted texts out of harm's way. It must keep every `SLOT`. */
export function outsideQuotes(text: string, change: (shape: string) => string): string {
  const kept: string[] = [];
  const shape = mapQuoted(text.replaceAll(SLOT, "\uFFFD"), (_, whole) => {
    kept.push(whole);
    return SLOT;
  });
  return change(shape).replaceAll(SLOT, () => kept.shift()!);
}

/** The sentence with straight double quotes, as a Cucumber expression expects it. */
export function straightened({ shape, quotes }: Split): string {
  let at = 0;
  return shape.replaceAll(SLOT, () => inQuotes(quotes[at++]!));
}
