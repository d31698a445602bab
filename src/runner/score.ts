import { isWanted, type TaggedCue } from "../evidence/cues/kinds.js";
import type { View } from "../evidence/view.js";
import { LEAST_SCORE } from "../judge/judge.js";
import type { Attempt } from "./attempt.js";
import { evidenceOf } from "./pick.js";
import type { Run } from "./run.js";

/** What the judge made of one view. */
export interface Scored {
  view: View;
  /** Null where it gave no score. */
  p: number | null;
  /** The view shows the postcondition. */
  isShown: boolean;
}

/** Has the judge score the view. Whatever it says, an `absent()` cue, snapshot or capture that fails is a no. */
export async function score(run: Run, attempt: Attempt, view: View): Promise<Scored> {
  const { cues, exits, capture, role } = attempt.step;
  const { judge, session } = run;
  const { blind = false } = judge;
  if (role?.kind === "acts") return { view, p: role.isVouchedFor && !blind ? 1 : null, isShown: true };
  if (exits) return { view, p: blind ? null : Number(session.hasExited), isShown: blind || session.hasExited };
  const p = await judge.score(evidenceOf(run, attempt, view), session.signal);
  if (blind) return { view, p, isShown: true };
  if (p === null) return { view, p, isShown: cues.every((cue) => view.meets(cue)) };
  const captures = Object.values(capture).map(String);
  const isJudgesCall = (cue: TaggedCue): boolean =>
    isWanted(cue) && cue.kind === "text" && !(cue.written instanceof RegExp && captures.includes(String(cue.text)));
  return { view, p, isShown: p >= LEAST_SCORE && cues.every((cue) => isJudgesCall(cue) || view.meets(cue)) };
}
