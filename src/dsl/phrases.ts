import { click, press, typeText, type Action } from "./actions.js";
import { madeBy } from "./extra-arguments.js";
import { SELECT_LINE } from "./parts.js";
import type { ShortStep, Step } from "./steps.js";
import type { FieldTarget, WidgetTarget } from "./targets.js";
import type { TextCue } from "./text.js";

/** What a sentence does, what it expects, or both. The keys other than `actions` are a step's. */
export interface Meaning extends Pick<Step, "cues" | "check" | "settleMs" | "holdMs" | "exits" | "stays"> {
  actions?: readonly Action[];
}

/** A sentence of the team's own, for `.feature` and `.md` journeys. */
export interface Phrase {
  pattern: string | RegExp;
  means: (...args: never[]) => Meaning | Step | ShortStep | readonly (Meaning | Step | ShortStep)[];
}

/**
 * Defines a sentence by a Cucumber expression or a RegExp. Export a list of them as `PHRASES` from `_phrases.ts`.
 * `means` is given the parameters, and then the sentence's table (rows of cells) or doc string if it has one.
 * @example Phrase("I search for {string}", (text: string) => ({ actions: [...fill("Search", text), press("enter")] }))
 */
export function Phrase(pattern: Phrase["pattern"], means: Phrase["means"]): Phrase {
  return { pattern, means };
}

/**
 * The actions that put text in the field with this label or hint, in place of what its line held. The step halts
 * if the field does not then hold it.
 * @example actions: [...fill("Name", "Blue mug"), press("enter")]
 */
export function fill(field: TextCue | FieldTarget | WidgetTarget, text: string): Action[] {
  const target = typeof field === "string" || field instanceof RegExp ? { field } : field;
  return [
    madeBy(fill, arguments, click(target)),
    press(...SELECT_LINE),
    text === "" ? press("BackSpace") : typeText(text),
  ];
}

/** The `check` of the nth step that a phrase means. A file that `author` writes uses it to share a phrase's code. */
export function phraseCheck(phrases: readonly Phrase[], pattern: string, args: unknown[], nth = 1): Step["check"] {
  const meant = phrases.find((phrase) => String(phrase.pattern) === pattern)?.means(...(args as never[]));
  const check = [meant ?? []].flat()[nth - 1]?.check;
  if (!check) throw new Error(`No phrase "${pattern}" has a check any more.`);
  return check;
}
