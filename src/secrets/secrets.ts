import type { Box } from "../base/boxes.js";
import { escapeRegExp } from "../base/text.js";
import { nearSpans } from "./near.js";
import { expand } from "./template.js";

const MASK = "[secret]";

interface ReadWord {
  text: string;
}

/** A line of the screen, as far as masking needs it. */
interface ReadLine extends ReadWord {
  box: Box;
  words: readonly ReadWord[];
}

export interface Concealed {
  /** The text of each line, masked. */
  lines: string[];
  /** What to black out in a screenshot. */
  boxes: Box[];
  /** The words that were masked. */
  words: ReadonlySet<ReadWord>;
}

/** Types secrets, and keeps them out of all else. The values are private fields, so that no dump of this object shows them. */
export class Secrets {
  readonly #values: ReadonlyMap<string, string>;
  /** Each value, and each of its lines. */
  readonly #pieces: string[];
  readonly #alsoHidden: string[];
  #exact?: RegExp;

  /** `alsoHidden` is never typed, but is masked all the same: an API key, say. */
  constructor(values: ReadonlyMap<string, string>, alsoHidden: readonly string[] = []) {
    this.#values = values;
    const linesOf = (value: string): string[] => value.split(/[\n\t]/).filter((line) => line.trim().length > 3);
    this.#pieces = [...new Set([...values.values()].flatMap((value) => [value, ...linesOf(value)]))];
    this.#alsoHidden = [...alsoHidden];
    this.#compile();
  }

  /** For code that must tell a value where it is written out, such as `lint`. */
  get values(): ReadonlyMap<string, string> {
    return this.#values;
  }

  /** The same for one run, which knows only these secrets. Any other may be an everyday word on its screens. */
  only(names: Iterable<string>): Secrets {
    return new Secrets(new Map([...names].map((name) => [name, this.#values.get(name)!])), this.#alsoHidden);
  }

  /** Masks a misreading of a secret from now on, also as it would be typed or put in a RegExp. */
  alsoHide(text: string): void {
    if (text.trim() === "") return;
    this.#alsoHidden.push(text, text.replaceAll("$", "$$$$"), new RegExp(escapeRegExp(text)).source);
    this.#compile();
  }

  #compile(): void {
    const forms = [...this.#pieces.flatMap(encodings), ...this.#alsoHidden].sort((a, b) => b.length - a.length);
    if (forms.length > 0) this.#exact = new RegExp([MASK, ...forms].map(escapeRegExp).join("|"), "g");
  }

  get hasAny(): boolean {
    return this.#pieces.length > 0;
  }

  /** The text to type, with each `$name` replaced. */
  expand(text: string): string {
    return expand(text, (name) => this.#values.get(name)!);
  }

  /** Masks exact occurrences. For text that the step file's author or cuestep wrote. */
  mask = (text: string): string => (this.#exact ? text.replaceAll(this.#exact, MASK) : text);

  /** Masks near occurrences too. For text that a program printed, which may have quoted a secret in any way. */
  maskOutput = (text: string): string => {
    const masked = this.mask(text);
    const hidden = this.#hidden(masked);
    return masked.replaceAll(/\S+/g, (word, at: number) => (hidden(at, word.length) ? MASK : word));
  };

  /** Masks every word of a reading that is part of a secret, or of a misreading of one. */
  conceal(lines: readonly ReadLine[]): Concealed {
    const hidden = this.#hidden(lines.flatMap((line) => line.words.map((word) => word.text)).join(" "));
    const boxes: Box[] = [];
    const masked = new Set<ReadWord>();
    let at = 0;
    const texts = lines.map((line) => {
      const words = line.words.map((word) => {
        if (hidden(at, word.text.length)) masked.add(word);
        at += word.text.length + 1;
        return masked.has(word) ? MASK : word.text;
      });
      if (!words.includes(MASK)) return line.text;
      // The whole line goes: the characters that OCR dropped at a secret's ends have no word of their own.
      boxes.push(widen(line.box));
      return words.filter((word, index) => word !== MASK || words[index - 1] !== MASK).join(" ");
    });
    return { lines: texts, boxes, words: masked };
  }

  /** Gives a test for whether a stretch of the text touches a secret. */
  #hidden(text: string): (at: number, length: number) => boolean {
    const marks = new Uint8Array(text.length);
    for (const piece of this.#pieces) for (const span of nearSpans(text, piece)) marks.fill(1, ...span);
    return (at, length) => marks.subarray(at, at + length).includes(1);
  }
}

function encodings(value: string): string[] {
  const forms = [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value)];
  return [...forms, new URLSearchParams({ v: value }).toString().slice(2), Buffer.from(value).toString("base64")];
}

function widen({ x, y, width, height }: Box): Box {
  const sideways = height;
  const upwards = Math.ceil(height / 4);
  return { x: x - sideways, y: y - upwards, width: width + 2 * sideways, height: height + 2 * upwards };
}
