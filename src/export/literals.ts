import { codeOf, print } from "../author/write/source.js";
import { escapeRegExp } from "../base/text.js";
import { variableFor } from "../secrets/load.js";
import type { Secrets } from "../secrets/secrets.js";
import { NotCarried, Query, type Argument, type Options } from "./query.js";

export function stringOf(text: string): string {
  return print(codeOf(text));
}

export function capturedVariable(name: string): string {
  return /^[A-Za-z_]\w*$/.test(name) ? `captured.${name}` : `captured[${stringOf(name)}]`;
}

/** Writes values as code. Text stays text, but a secret comes from the environment, and captured text from its variable. */
export class Literals {
  /** The captured texts that the step under way uses, by name. */
  captured: Record<string, string> = {};

  constructor(private readonly secrets: Secrets) {}

  of(value: Argument | undefined): string {
    if (value instanceof Query)
      return value.page + value.calls.map(({ method, args }) => `.${method}(${this.list(args)})`).join("");
    if (typeof value === "string") return this.#parts(value, String, String).join(" + ");
    if (value instanceof RegExp) return this.#pattern(value);
    if (Array.isArray(value)) return `[${this.list(value as Argument[])}]`;
    if (typeof value !== "object") return String(value);
    const entries = Object.entries(value as Options).filter(([, each]) => each !== undefined);
    return entries.length > 0 ? `{ ${entries.map(([key, each]) => `${key}: ${this.of(each)}`).join(", ")} }` : "";
  }

  /** Options with none set are left out. */
  list(values: readonly Argument[]): string {
    return values
      .map((value) => this.of(value))
      .filter(Boolean)
      .join(", ");
  }

  #pattern(pattern: RegExp): string {
    const inPattern = (value: string): string => new RegExp(escapeRegExp(value)).source;
    const parts = this.#parts(pattern.source, inPattern, (variable) => `escapeRegExp(${variable})`);
    if (parts.join() === stringOf(pattern.source)) return String(pattern);
    return `new RegExp(${[parts.join(" + "), ...(pattern.flags ? [stringOf(pattern.flags)] : [])].join(", ")})`;
  }

  /** `spell` gives a value as the text would have it, and `use` the code that stands for it there. */
  #parts(text: string, spell: (value: string) => string, use: (variable: string) => string): string[] {
    const variables = new Map([
      ...Object.entries(this.captured).map(([name, value]) => [spell(value), capturedVariable(name)] as const),
      ...[...this.secrets.values].map(([name, value]) => [spell(value), `secret("${variableFor(name)}")`] as const),
    ]);
    const values = [...variables.keys()].sort((a, b) => b.length - a.length).map(escapeRegExp);
    const pieces = values.length > 0 ? text.split(new RegExp(`(${values.join("|")})`)) : [text];
    const parts = pieces.flatMap((piece, at) => {
      if (at % 2 === 1) return use(variables.get(piece)!);
      if (this.secrets.mask(piece) !== piece) throw new NotCarried("it would put part of a secret in the spec");
      return piece === "" ? [] : stringOf(piece);
    });
    return parts.length > 0 ? parts : ['""'];
  }
}
