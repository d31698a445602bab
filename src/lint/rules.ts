import { hasMatch } from "../base/patterns.js";
import { escapeRegExp } from "../base/text.js";
import { typedIn } from "../dsl/parts.js";
import type { LintRule } from "../dsl/steps.js";
import type { TextCue } from "../dsl/text.js";
import { quote, textsIn } from "../evidence/cues/kinds.js";
import type { Candidate, JourneyStep } from "../runner/journey.js";
import { expand, namesIn } from "../secrets/template.js";

/** A quote that opens at the start of a word and closes at the end of one, so that an apostrophe is none. */
const QUOTED = /(?<![\p{L}\p{N}])(?:'(\S(?:.*?\S)??)'|"([^"]+)"|‘(.+?)’|“([^”]+)”|«([^»]+)»)(?![\p{L}\p{N}])/gu;
const ABOUT_SECRETS = /pass(?:word|phrase|code)|\b(?:pin|secret|token|credentials?)\b|api[ _-]?key/i;
const LOOKS_LIKE_A_KEY =
  /\b(?:sk|pk|rk)[-_][\w-]{16,}|\bgh[pousr]_\w{20,}|\bgithub_pat_\w{20,}|\bAKIA[A-Z0-9]{16}|\bxox[abp]-[\w-]{10,}|\beyJ[\w-]{10,}\.[\w-]{10,}/;

/** Each gives a message for each fault. `secrets` are the values of the user's secrets, by name. */
export const RULES: Record<LintRule, (step: JourneyStep, secrets: ReadonlyMap<string, string>) => string[]> = {
  "no-way-out": ({ cands, optional }) =>
    cands.length === 0 || optional || cands.some(({ once, when }) => !once && when.length === 0)
      ? []
      : [
          "Each candidate has a `when` or is `once`, so on an unexpected screen the table is empty. Add a way out, such as Escape.",
        ],

  "nothing-to-verify": ({ cues, hasCheck, exits }) =>
    cues.length > 0 || hasCheck || exits ? [] : ["It has no cue and no check, so with no model it proves nothing."],

  "phrase-not-a-cue": ({ done, cues }) => {
    const texts = [...textsIn(cues), ...cues.filter(({ kind }) => kind !== "text" && kind !== "snapshot").map(quote)];
    const phrases = [...done.matchAll(QUOTED)].map((match) => match.slice(1).join(""));
    const uncued = phrases.filter((phrase) => !texts.some((text) => covers(text, phrase)));
    return uncued.map((phrase) => `\`done\` quotes "${phrase}", but no cue looks for it.`);
  },

  "plain-secret": ({ goal, cands }, secrets) =>
    cands.flatMap((cand) => plainSecret(cand, cands.length === 1 ? goal : "", secrets)),
};

function covers(cue: TextCue, phrase: string): boolean {
  if (typeof cue !== "string") return hasMatch(phrase, cue);
  const words = (text: string): string =>
    text
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N}]+/gu, " ")
      .trim();
  return new RegExp(`(^| )${escapeRegExp(words(phrase))}( |$)`).test(words(cue));
}

/** The message never holds the text, since it goes to a terminal or a CI log. */
export function plainSecret(cand: Candidate, goal: string, secrets: ReadonlyMap<string, string>): string[] {
  const typed = typedIn(cand.actions);
  const plain = typed.map((text) => expand(text, () => "\n")).join("\n");
  const say = (what: string, name = "a_name"): string[] => [`"${cand.id}" ${what}. Type it as "$${name}".`];
  const known = [...secrets].find(
    ([, value]) => value.length > 3 && [plain, ...typed].some((text) => text.includes(value)),
  );
  if (known) return say("types the value of a secret as plain text", known[0]);
  if (LOOKS_LIKE_A_KEY.test(plain)) return say("types what looks like a key or token");
  const about = [goal, cand.id, cand.does, ...textsIn(cand.when).map(String)].join(" ");
  const isSuspect = ABOUT_SECRETS.test(about) && plain.trim() !== "" && typed.flatMap(namesIn).length === 0;
  return isSuspect ? say("is about a password or the like, and types only plain text") : [];
}
