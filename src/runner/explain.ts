import type { Cue } from "../dsl/cues.js";
import { isSnapshot, isWanted, quote, subjectOf } from "../dsl/parts.js";
import type { Attempt } from "./attempt.js";
import type { Run } from "./run.js";
import type { View } from "./view.js";

/** A sentence for each of these cues that the view does not meet. */
export function unmet(cues: readonly Cue[], view: View): string[] {
  const sentences = cues
    .filter((cue) => !view.meets(cue))
    .map((cue) => {
      if (isSnapshot(cue)) return `The screen is not like the snapshot ${quote(cue)}: ${view.difference(cue)?.how}.`;
      const where = subjectOf(cue).region ? "in its region" : "on the screen";
      if (isWanted(cue)) return `${quote(cue)} is not ${where}.`;
      return view.sees(cue) ? `${quote(cue)} is ${where}.` : "The app shows nothing, which meets no absent() cue.";
    });
  return [...new Set(sentences)];
}

/** Why a step's tries ran out. */
export async function whyUnmet(run: Run, { step, at, tried, everMet }: Attempt, view: View): Promise<string> {
  const { p } = run.latest;
  const missing = unmet(step.cues, view);
  const sentences = [`Not done after ${at.try === 1 ? "1 try" : `${at.try} tries`}.`, ...missing];
  if (step.exits) sentences.push("The app is still running.");
  else if (missing.length === 0) sentences.push(`The judge scored it ${p}.`);
  else if (
    step.cues.length > 1 &&
    everMet.size === new Set(step.cues).size &&
    step.cues.some((cue) => isWanted(cue) && !view.meets(cue))
  ) {
    sentences.push("Each cue held at some time, but they did not hold together.");
  }
  if (!step.cands.some(({ id }) => tried.includes(id))) {
    for (const { id, when } of step.cands.filter((cand) => cand.when.length > 0)) {
      sentences.push(`"${id}" was not carried out; its \`when\` asks about ${when.map(quote).join(", ")}.`);
    }
  }
  if (await run.desktop.isHung()) sentences.push("The app is not responding.");
  return sentences.join(" ");
}
