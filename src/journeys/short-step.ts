import type { Action } from "../dsl/actions.js";
import type { Cue } from "../dsl/cues.js";
import { quoteWithNo, tagCue } from "../evidence/cues/kinds.js";

/** The id of the one candidate that some actions make. */
export function idOf(actions: readonly Action[]): string {
  return actions
    .at(-1)!
    .type.replace("typeText", "type")
    .replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
}

/** The postcondition that some cues make, in a sentence. */
export function doneOf(cues: readonly Cue[], exits = false): string | undefined {
  if (exits) return "The app has exited.";
  return cues.length > 0 ? `The screen shows ${cues.map(tagCue).map(quoteWithNo).join(", ")}.` : undefined;
}
