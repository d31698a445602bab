import { createHash } from "node:crypto";
import path from "node:path";
import { distance } from "fastest-levenshtein";
import { messageOf } from "../../base/errors.js";
import { goTo, restart } from "../../dsl/actions.js";
import { LINT_RULES, type Step } from "../../dsl/steps.js";
import type { JourneyApp } from "../../dsl/valid.js";
import type { JourneyStep } from "../../runner/journey.js";
import type { LoadedSentence, Scenario } from "../scenario.js";
import { validateApp, validateSteps } from "../validate.js";
import { claimsOf } from "./claims.js";
import type { Builtin } from "./meanings.js";
import type { PhraseBook } from "./phrase-book.js";
import { SLOT, split } from "./quotes.js";
import { neverAmong, withRoles } from "./roles.js";
import type { Script, Sentence } from "./script.js";
import { isStep, stepOf, type Kind } from "./steps.js";
import { EXAMPLES, builtinOf, isFirstPage } from "./vocabulary.js";

/** A scenario, and its steps with their checks, which stay in this process. */
export interface Understood {
  scenario: Scenario;
  steps: Step[];
}

/** Gives each sentence its meaning. What cannot be given one is listed, and the scenario then has no journey. */
export function understand(file: string, script: Script, book: PhraseBook): Understood {
  const { sentences, faults: found, ...about } = script;
  const at = (line: number, message: string): string => `${path.relative(".", file)}:${line}: ${message}`;
  const faults = found.map(({ line, message }) => at(line, message));
  const unknown: string[] = [];
  const said: LoadedSentence[] = [];
  const made: { step: Step; kind: Kind; said: LoadedSentence; isGiven: boolean; unknownBefore: number }[] = [];
  const ignored = LINT_RULES.filter((rule) => script.tags.includes(`ignore-${rule}`));
  let started: JourneyApp | undefined;

  for (const sentence of sentences) {
    const { line, words, text } = sentence;
    const each: LoadedSentence = {
      words: withExtras(sentence),
      place: { file, line },
      claims: claimsOf(sentence),
    };
    try {
      if (/[\uFFFD\0]/.test(each.words)) throw new Error("It was not saved as UTF-8. Save the file as UTF-8.");
      let meanings = meaningsOf(sentence, book, each);
      const [{ app, url } = {}]: Builtin[] = meanings ?? [];
      if (url !== undefined) {
        const first = started || said.length > 0 ? undefined : webAppAt(url, file, book.app);
        started ??= first;
        if (first) continue;
        meanings = (started ?? book.app)?.url ? [{ actions: [goTo(url)] }] : undefined;
      }
      if (app) {
        const next = validateApp(file, { ...book.app, ...app, env: { ...book.app?.env, ...app.env } });
        if (started ? JSON.stringify(next) !== JSON.stringify(started) : said.length > 0)
          throw new Error("A scenario starts one app, in its first sentence.");
        const isFirst = !started;
        started = next;
        if (isFirst) continue;
        meanings = [{ actions: [restart()] }];
      }
      said.push(each);
      if (!meanings) unknown.push(at(line, `Not understood: ${words}${suggestion(text, book)}`));
      else each.steps = [];
      made.push(
        ...(meanings ?? []).map((meaning) => ({
          ...stepOf(words, meaning),
          said: each,
          isGiven: isStep(meaning),
          unknownBefore: unknown.length,
        })),
      );
    } catch (error) {
      faults.push(at(line, `${words}\n    ${messageOf(error)}`));
    }
  }

  const steps = made.map(({ step }) => step);
  const valid = validateSteps(steps, (started ?? book.app)?.lang);
  for (const { index, message } of valid.faults)
    faults.push(at(made[index]!.said.place.line, `${steps[index]!.goal}\n    ${message}`));
  const placed = valid.steps.map((step, index): { step: JourneyStep; kind: Kind } => {
    const { kind, said: own } = made[index]!;
    return { step: { ...step, place: own.place, lintIgnore: [...step.lintIgnore, ...ignored] }, kind };
  });
  // A sentence that is not understood parts those before it from those after it.
  const parts = placed.map((_, index) => made[index]!.unknownBefore);
  const withTheirRoles = [...new Set(parts)].flatMap((each) =>
    withRoles(placed.filter((_, index) => parts[index] === each)),
  );
  for (const [index, step] of withTheirRoles.entries()) {
    const { said: own, isGiven } = made[index]!;
    own.steps!.push({ ...step, isGiven });
  }
  if (said.length + faults.length === 0) faults.push(at(script.line, "The scenario has no steps."));

  const app = started ?? book.app;
  const wording = JSON.stringify(sentences.map(({ text, table, docString }) => [split(text), table, docString]));
  const digest = createHash("sha256").update(wording).digest("hex").slice(0, 12);
  const isSound = faults.length + unknown.length === 0;
  const never = neverAmong(placed);
  const journey = isSound ? { app, steps: withTheirRoles, never, popups: [], tags: script.tags } : undefined;
  return { scenario: { ...about, digest, app, said, never, faults, unknown, journey }, steps };
}

/** The web app that a scenario's first sentence opens. A phrase file may have given its address and its server. */
function webAppAt(url: string, file: string, given?: JourneyApp): JourneyApp | undefined {
  if (!given) return isFirstPage(url) ? validateApp(file, { url }) : undefined;
  return given.url ? { ...given, url: new URL(url, given.url).href } : undefined;
}

/** The team's own phrase comes before the vocabulary, so that a new built-in sentence breaks no one's journey. */
function meaningsOf(sentence: Sentence, book: PhraseBook, said: LoadedSentence): (Builtin | Step)[] | undefined {
  const parts = split(sentence.text);
  const [first, second] = book.matches(parts);
  if (second)
    throw new Error(`It fits two phrases: "${String(first!.phrase.pattern)}" and "${String(second.phrase.pattern)}".`);
  if (!first) {
    const builtin = builtinOf(parts, sentence);
    if (builtin?.file) said.source = { checkFile: builtin.file };
    return builtin && [builtin];
  }
  const { phrase, file } = first;
  const args = [...first.args, ...[sentence.table, sentence.docString].filter((extra) => extra !== undefined)];
  if (args.length > Math.max(first.args.length, phrase.means.length))
    throw new Error("Its phrase takes no parameter for the table or text under it.");
  said.source = { file, pattern: String(phrase.pattern), args };
  const meanings = [phrase.means(...(args as never[]))].flat() as unknown[];
  if (meanings.length === 0 || meanings.some((each) => typeof each !== "object" || !each || each instanceof Promise))
    throw new Error("Its phrase must return { actions, cues, check }, a Step, or a list of those.");
  return meanings as (Builtin | Step)[];
}

function withExtras({ words, table = [], docString }: Sentence): string {
  return [words, ...table.map((row) => `| ${row.join(" | ")} |`), docString]
    .filter((line) => line !== undefined)
    .join("\n");
}

function suggestion(text: string, book: PhraseBook): string {
  const wording = (sentence: string): string =>
    split(sentence).shape.toLowerCase().replace(/^i /, "").replaceAll("{string}", SLOT);
  const own = wording(text);
  const ranked = [...book.patterns, ...EXAMPLES]
    .map((example) => ({ example, off: distance(own, wording(example)) }))
    .sort((a, b) => a.off - b.off);
  const meant =
    ranked[0]!.off <= Math.max(2, own.length / 3)
      ? ranked[0]
      : ranked.find(({ example }) => wording(example).split(" ")[0] === own.split(" ")[0] && !own.startsWith("the "));
  return meant ? `\n    The nearest known sentence is: ${meant.example}` : "";
}
