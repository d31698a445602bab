import path from "node:path";
import { UsageError } from "../../base/errors.js";
import type { Looks } from "../scenario.js";
import { PhraseBook, type Import } from "./phrase-book.js";
import { split } from "./quotes.js";
import type { Knows } from "./script.js";
import { readSource } from "./source.js";
import { understand, type Understood } from "./understand.js";
import { isBuiltin, isStart } from "./vocabulary.js";

/**
 * The scenarios of a `.feature` or `.md` file. Markdown that looks like one of `unless` gives that
 * instead. `load` imports the team's phrase files.
 */
export async function loadPlain(file: string, unless: readonly Looks[], load: Import): Promise<Understood[] | Looks> {
  const source = readSource(file);
  const book = await PhraseBook.of(file, load);
  const knows: Knows = {
    isSentence: (text) => isBuiltin(split(text)) || book.matches(split(text)).length > 0,
    isStart: (text) => isStart(split(text)),
    hasApp: book.app !== undefined,
  };
  const isGherkin = /\.feature$/i.test(file);
  const parsed = isGherkin
    ? { ...(await import("./gherkin.js")).parseGherkin(source, knows), looks: "journey" as const }
    : (await import("./markdown/parse.js")).parseMarkdown(source, knows);
  if (unless.includes(parsed.looks)) return parsed.looks;

  const name = path.relative(".", file);
  const faults = parsed.faults.map(({ line, message }) => `${name}:${line}: ${message}`);
  if (faults.length > 0) throw new UsageError([`${name} is not a valid journey:`, ...faults].join("\n  "));
  if (parsed.scripts.length === 0) throw new UsageError(`${name} has no ${isGherkin ? "scenario" : "list of steps"}.`);
  return parsed.scripts.map((script) => understand(file, script, book));
}
