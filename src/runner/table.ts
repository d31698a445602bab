import { BUILTIN_CANDIDATES } from "../base/builtin-candidates.js";
import type { TaggedCue } from "../evidence/cues/kinds.js";
import type { View } from "../evidence/view.js";
import type { Candidate, JourneyStep } from "./journey.js";
import type { Run } from "./run.js";

const BUILTIN_ROWS = Object.entries(BUILTIN_CANDIDATES).map(([id, does]): Candidate => ({
  id,
  does,
  actions: [],
  when: [],
  once: false,
}));

/** The step's own candidates that may be picked from this view. */
export function offered(step: JourneyStep, view: View, tried: readonly string[]): Candidate[] {
  return step.cands.filter(
    ({ id, once, when }) => !(once && tried.includes(id)) && when.every((cue) => view.meets(cue)),
  );
}

export function tableOf(step: JourneyStep, view: View, tried: readonly string[]): Candidate[] {
  return [...offered(step, view, tried), ...BUILTIN_ROWS];
}

export function hasActed({ beforeInput }: Run): boolean {
  return beforeInput !== undefined;
}

/** The run did not start from a fresh app, and has sent it nothing yet, so a step may be done before its first pick. */
export function isResumed(run: Run): boolean {
  return (run.fromStep > 1 || run.hasHalted === true || run.session.attached) && !hasActed(run);
}

/** Reads the screen for a pick. Before a first pick, the app gets time to meet some candidate's `when`. */
export async function lookToPick(run: Run, step: JourneyStep, isFirst: boolean): Promise<View> {
  const cues: TaggedCue[] = [...step.cues, ...step.cands.flatMap(({ when }) => when)];
  const isReady = (view: View): boolean =>
    // A table that leads with a candidate that is always offered has nothing to wait for.
    !step.cands[0]?.when.length ||
    step.cands.some(({ when }) => view.holds(when)) ||
    // What an optional step is for may yet appear, though its cues hold now.
    (isResumed(run) && !step.optional && view.holds(step.cues));
  // A later sentence is held against the screen as it is now, and the tree of that cannot be had afterwards.
  const needs = step.role?.kind === "acts" ? step.role.needs : undefined;
  const isHurried = isFirst && !step.optional && step.cands.length > 0 && step.cands.every(({ when }) => !when.length);
  const view = await run.session.observe(
    cues,
    needs,
    isHurried && !isResumed(run) && !run.follower ? "always" : undefined,
  );
  if (!isFirst || isReady(view)) return view;
  return run.session.wait({ cues, ms: step.settleMs, until: isReady });
}
