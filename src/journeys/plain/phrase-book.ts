import { UsageError, messageOf } from "../../base/errors.js";
import type { Phrase } from "../../dsl/phrases.js";
import type { JourneyApp } from "../../dsl/valid.js";
import { validateApp } from "../validate.js";
import { phraseFilesOf } from "./phrase-files.js";
import { straightened, type Split } from "./quotes.js";

export type Import = (file: string) => Promise<Record<string, unknown>>;

export interface Matched {
  phrase: Phrase;
  file: string;
  args: unknown[];
}

interface Known extends Omit<Matched, "args"> {
  match: (text: string) => unknown[] | undefined;
}

/** The team's phrases that apply to a journey. */
export class PhraseBook {
  readonly #known: Known[] = [];
  /** The innermost file's `APP`. */
  app?: JourneyApp;

  static async of(journey: string, load: Import): Promise<PhraseBook> {
    const book = new PhraseBook();
    for (const file of phraseFilesOf(journey)) await book.add(file, await load(file));
    return book;
  }

  async add(file: string, { PHRASES = [], APP, ...others }: Record<string, unknown>): Promise<void> {
    const refuse = (why: string): UsageError => new UsageError(`${file} is not a valid phrase file: ${why}`);
    const stray = ["SETUP", "TEARDOWN", "POPUPS", "STEPS", "NEVER"].find((name) => name in others);
    if (stray) throw refuse(`it exports ${stray}, which would never be used. Hooks go in the folder's _setup.ts.`);
    if (!Array.isArray(PHRASES) || !PHRASES.every(isPhrase) || (PHRASES.length === 0 && APP === undefined))
      throw refuse("it must export PHRASES, a list of Phrase(pattern, means).");
    if (APP !== undefined) this.app = validateApp(file, APP);
    for (const phrase of PHRASES) {
      const match = await matcherOf(phrase.pattern).catch((error: unknown) => {
        throw refuse(messageOf(error));
      });
      this.#known.push({ phrase, file, match });
    }
  }

  get patterns(): string[] {
    return this.#known.map(({ phrase }) => String(phrase.pattern));
  }

  /** Every phrase that the sentence fits. Numbered steps tend to leave the "I" out. */
  matches(sentence: Split): Matched[] {
    const text = straightened(sentence);
    const tries = [text, /^i /i.test(text) ? text.slice(2) : `I ${text}`].map((wording) =>
      this.#known.flatMap(({ match, ...known }) => {
        const args = match(wording);
        return args ? [{ ...known, args }] : [];
      }),
    );
    return tries.find((found) => found.length > 0) ?? [];
  }
}

function isPhrase(value: unknown): value is Phrase {
  const { pattern, means } = Object(value) as Partial<Phrase>;
  return (typeof pattern === "string" || pattern instanceof RegExp) && typeof means === "function";
}

async function matcherOf(pattern: string | RegExp): Promise<Known["match"]> {
  if (typeof pattern !== "string") {
    const whole = new RegExp(`^(?:${pattern.source})$`, `${pattern.flags.replaceAll(/[giy]/g, "")}i`);
    return (text) => whole.exec(text)?.slice(1);
  }
  const { CucumberExpression, ParameterTypeRegistry } = await import("@cucumber/cucumber-expressions");
  const wording = pattern
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/\s*[.:]$/, "");
  const expression = new CucumberExpression(wording, new ParameterTypeRegistry());
  const anyCase = new RegExp(expression.regexp.source, "di");
  return (text) => {
    // The library minds case, so it is given the wording in lower case and the parameters as they were written.
    const spans = anyCase
      .exec(text)
      ?.indices?.slice(1)
      .filter((span) => span !== undefined);
    if (!spans) return undefined;
    const lowered = text.replaceAll(/./gsu, (char, at: number) =>
      spans.some(([from, to]) => at >= from && at < to) ? char : char.toLowerCase(),
    );
    return expression.match(lowered)?.map((argument) => argument.getValue<unknown>(null));
  };
}
