/** Markup. All else that goes into a page is text. */
export class Html {
  constructor(readonly markup: string) {}
}

type Part = Html | string | number | false | null | undefined | Part[];

/** A template in which each value is escaped, unless it is `Html` itself. `false` and null give nothing. */
export function h(strings: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(strings.map((string, at) => string.replaceAll(/\n\s*/g, " ") + markupOf(parts[at])).join(""));
}

function markupOf(part: Part): string {
  if (Array.isArray(part)) return part.map(markupOf).join("");
  if (part instanceof Html) return part.markup;
  if (part === false || part === null || part === undefined) return "";
  return String(part).replaceAll(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}
