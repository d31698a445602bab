import type { Step } from "../../dsl/steps.js";
import { isWanted, tagCue } from "../../evidence/cues/kinds.js";
import { doneOf, idOf } from "../short-step.js";
import type { Builtin } from "./meanings.js";

/** As long as a step file's three tries of two seconds. */
const WAIT_MS = 6000;
/** An error often follows the success that it takes back. */
const ABSENT_HOLD_MS = 1000;
const KEYS = ["actions", "cues", "check", "settleMs", "holdMs", "exits", "stays", "isWait", "file"];

/** How a step takes part in its journey. One that both acts and expects is an ordinary step. */
export type Kind = "acts" | "expects" | "waits" | "whole";

/** Whether a phrase has given a whole `Step`, which may be a short one. */
export function isStep(meaning: Builtin | Step): meaning is Step {
  return "cands" in meaning || Symbol.for("cuestep.place") in meaning;
}

/** The step for one meaning of a sentence, as a step file would write it. */
export function stepOf(goal: string, meaning: Builtin | Step): { step: Step; kind: Kind } {
  if (isStep(meaning)) return { step: { ...meaning, goal }, kind: "whole" };
  const unknown = Object.keys(meaning).find((key) => !KEYS.includes(key));
  if (unknown)
    throw new Error(`Its phrase gives the unknown key "${unknown}". The keys are: ${KEYS.slice(0, 7).join(", ")}.`);
  const { actions = [], cues = [], check, exits, stays, isWait, settleMs = WAIT_MS } = meaning;
  const expects = cues.length > 0 || check !== undefined || exits === true;
  if (!expects && actions.length === 0) throw new Error("Its phrase gives no actions, cues or check.");
  const tagged = cues.map(tagCue);
  const step: Step = {
    goal,
    // No sentence is carried out twice, so there is no second try that a way out could serve.
    cands: actions.length > 0 ? [{ id: idOf(actions), does: goal, actions, once: true }] : [],
    done: doneOf(cues) ?? (expects ? goal : "The app has taken the input."),
    ...{ cues, check, exits, stays, settleMs, tries: 1 },
    holdMs: meaning.holdMs ?? (isWait || tagged.every(isWanted) ? 0 : ABSENT_HOLD_MS),
    lintIgnore: ["no-way-out", "phrase-not-a-cue"],
  };
  return { step, kind: actions.length === 0 ? (isWait ? "waits" : "expects") : expects ? "whole" : "acts" };
}
