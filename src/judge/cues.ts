import { isBuiltin } from "../base/builtin-candidates.js";
import type { Judge, PickQuestion } from "./judge.js";

function pick({ table, cuesHold, mayBeDone, onceSpent }: PickQuestion): string {
  if (mayBeDone && cuesHold) return "already-done";
  // After a submit, the next candidate is often the one that cancels it.
  if (onceSpent) return "reobserve";
  return table.find(({ id }) => !isBuiltin(id))?.id ?? "reobserve";
}

/** The embedded judge. It needs no key, and gives the same answer for the same screen. */
export function createJudge(): Judge {
  return {
    name: "cues",
    pick: (question) => Promise.resolve({ id: pick(question), confidence: 1 }),
    score: ({ cues, cuesHold }) => Promise.resolve(cues.length === 0 ? null : Number(cuesHold)),
  };
}
