import { Halt } from "../base/halt.js";
import { capitalised } from "../base/text.js";
import { cueKindOf, isWanted, quote, type TaggedCue } from "./cues/kinds.js";
import { squeeze } from "./text/likeness.js";
import type { View } from "./view.js";

/** A sentence for each of these cues that the view does not meet. */
export function unmet(cues: readonly TaggedCue[], view: View): string[] {
  return [...new Set(cues.filter((cue) => !view.meets(cue)).map((cue) => whyNotMet(cue, view)))];
}

export function neverHalt(cue: TaggedCue, view: View): Halt {
  return new Halt("postcondition", `${whyNotMet(cue, view)} It must never show.`);
}

function whyNotMet(cue: TaggedCue, view: View): string {
  const name = quote(cue);
  const result = view.resultOf(cue);
  if (isWanted(cue)) {
    const unknown = view.whyUnknown(cue);
    if (unknown) return `It is not known that the screen shows ${name}, since ${unknown}.`;
    if (result.contradictedBy)
      return `${capitalised(name)} was read in doubt, where the app says that it shows "${result.contradictedBy}".`;
    return cueKindOf(cue).whyMissing?.(cue, result) ?? result.actual!;
  }
  const where = cue.kind === "text" && cue.region ? "in its region" : "on the screen";
  const { likely, hiddenWindow, unknown } = view.stateOf(cue);
  if (unknown) return `It is not known that ${name} is absent, since ${unknown}.`;
  if (hiddenWindow)
    return `${capitalised(name)} is in the title of an open window that is covered or off the screen: "${hiddenWindow}".`;
  if (likely) return `${capitalised(name)} is likely ${where}, where it was read as "${likely}".`;
  if (cue.kind !== "text") return result.actual ?? `The screen shows ${name}.`;
  const line = view.lineOf(cue);
  return `${name} is ${where}${line && squeeze(`"${line}"`) !== squeeze(name) ? `, in "${line}"` : ""}.`;
}
