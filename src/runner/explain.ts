import { without } from "../base/text.js";
import { isWanted, quote } from "../evidence/cues/kinds.js";
import { unmet } from "../evidence/explain.js";
import type { View } from "../evidence/view.js";
import type { Attempt } from "./attempt.js";
import type { Run } from "./run.js";
import type { Settled } from "./settled.js";

const MOST_LINES_QUOTED = 3;

/** What a try that failed showed, for the warning of a later one that passes. */
export function whatFailed({ step, at }: Attempt, before: View, view: View): string {
  const missing = unmet(step.cues, view).join(" ") || "The judge did not take it for done.";
  const appeared = without(view.concealed.lines, before.concealed.lines).filter((line) => !missing.includes(line));
  const quoted = appeared.slice(0, MOST_LINES_QUOTED).map((line) => `"${line}"`);
  return `On try ${at.try}: ${missing}${quoted.length > 0 ? ` This appeared: ${quoted.join(", ")}.` : ""}`;
}

/** Why a step's tries ran out. */
export async function whyUnmet(
  run: Run,
  { step, at, tried }: Attempt,
  { view, metApart }: Settled,
  p: number | null,
): Promise<string> {
  const missing = step.exits ? [] : unmet(step.cues, view);
  const sentences = [`Not done after ${at.try === 1 ? "1 try" : `${at.try} tries`}.`, ...missing];
  if (step.exits) sentences.push("The app is still running.");
  else if (missing.length === 0) sentences.push(`The judge scored it ${p}.`);
  else if (metApart && step.cues.length > 1 && step.cues.some((cue) => isWanted(cue) && !view.meets(cue))) {
    sentences.push("Each cue held at some time, but they did not hold together.");
  }
  if (!step.cands.some(({ id }) => tried.includes(id))) {
    for (const { id, when } of step.cands.filter((cand) => cand.when.length > 0)) {
      sentences.push(`"${id}" was not carried out; its \`when\` asks about ${when.map(quote).join(", ")}.`);
    }
  }
  if (await run.session.isHung()) sentences.push("The app is not responding.");
  return sentences.join(" ");
}
