import type { Cue } from "../dsl/cues.js";
import { isSnapshot, isWanted, quote, subjectOf } from "../dsl/parts.js";
import { Halt } from "../halt.js";
import { squeeze } from "../screen/cues/likeness.js";
import { without } from "../text.js";
import type { Attempt } from "./attempt.js";
import type { Run } from "./run.js";
import type { Settled } from "./settle.js";
import type { View } from "./view.js";

const MOST_LINES_QUOTED = 3;

/** A sentence for each of these cues that the view does not meet. */
export function unmet(cues: readonly Cue[], view: View): string[] {
  return [...new Set(cues.filter((cue) => !view.meets(cue)).map((cue) => whyNotMet(cue, view)))];
}

function whyNotMet(cue: Cue, view: View): string {
  const name = quote(cue);
  if (isSnapshot(cue)) return `The screen is not like the snapshot ${name}: ${view.difference(cue)?.how}.`;
  const where = subjectOf(cue).region ? "in its region" : "on the screen";
  if (isWanted(cue)) return `${name} is not ${where}.`;
  const { likely, hiddenWindow, unknown } = view.states([cue])[0]!;
  if (unknown) return `It is not known that ${name} is absent, since ${unknown}.`;
  if (hiddenWindow)
    return `${name} is in the title of an open window that is covered or off the screen: "${hiddenWindow}".`;
  if (likely) return `${name} is likely ${where}, where it was read as "${likely}".`;
  const line = view.lineOf(cue);
  return `${name} is ${where}${line && squeeze(`"${line}"`) !== squeeze(name) ? `, in "${line}"` : ""}.`;
}

export function neverHalt(cue: Cue, view: View): Halt {
  return new Halt("postcondition", `${whyNotMet(cue, view)} It must never show.`);
}

/** What a try that failed showed, for the warning of a later one that passes. */
export function whatFailed({ step, at }: Attempt, before: View, view: View): string {
  const missing = unmet(step.cues, view).join(" ") || "The judge did not take it for done.";
  const appeared = without(view.concealed.lines, before.concealed.lines).filter((line) => !missing.includes(line));
  const quoted = appeared.slice(0, MOST_LINES_QUOTED).map((line) => `"${line}"`);
  return `On try ${at.try}: ${missing}${quoted.length > 0 ? ` This appeared: ${quoted.join(", ")}.` : ""}`;
}

/** Why a step's tries ran out. */
export async function whyUnmet(run: Run, { step, at, tried }: Attempt, { view, metApart }: Settled): Promise<string> {
  const missing = step.exits ? [] : unmet(step.cues, view);
  const sentences = [`Not done after ${at.try === 1 ? "1 try" : `${at.try} tries`}.`, ...missing];
  if (step.exits) sentences.push("The app is still running.");
  else if (missing.length === 0) sentences.push(`The judge scored it ${run.latest.p}.`);
  else if (metApart && step.cues.length > 1 && step.cues.some((cue) => isWanted(cue) && !view.meets(cue))) {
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
