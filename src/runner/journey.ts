import { withCapturedText } from "../dsl/captures.js";
import type { JourneyApp, ValidCand, ValidStep } from "../dsl/valid.js";
import { needsOfCues, tagCue, type TaggedCue } from "../evidence/cues/kinds.js";
import { joinNeeds, type Needs } from "../evidence/needs.js";
import type { PictureNames } from "../evidence/pictures/picture.js";
import type { TaggedAction } from "../session/actions/kind.js";
import { needsOfActions, pictureNames, tagAction, writtenAction } from "../session/actions/kinds.js";

/**
 * What a step is in a plain-language journey, where an action and its postcondition are separate sentences. The one
 * that acts also watches for what the next ones expect, and they are judged from the frame that ended its wait.
 */
export type Role = { /** The `never()` cues of later sentences that are in force already. */ forbids: TaggedCue[] } & (
  | {
      kind: "acts";
      /** The cues of each sentence that follows it directly, and the longest wait for them. */
      leadsTo: TaggedCue[][];
      waitMs: number;
      /** What the next sentences that expect something need. */
      needs: Needs;
      /** Some later sentence expects something. If none does, this one proves nothing. */
      isVouchedFor: boolean;
    }
  | {
      kind: "expects";
      /** It is the last sentence about the actions before it, and none of those is a check or says that a text stays. */
      needsEffect: boolean;
    }
);

/** A candidate once it is loaded. */
export interface Candidate extends Omit<ValidCand, "when" | "actions"> {
  when: readonly TaggedCue[];
  actions: readonly TaggedAction[];
}

/** A step once it is loaded. */
export interface JourneyStep extends Omit<ValidStep, "cands" | "cues"> {
  cands: Candidate[];
  cues: readonly TaggedCue[];
  role?: Role;
}

/** A journey as plain data, with every cue and target tagged. */
export interface Journey {
  app?: JourneyApp;
  steps: JourneyStep[];
  popups: Candidate[];
  /** Text that must not show at any time. */
  never: TaggedCue[];
  tags: string[];
  timeoutMs?: number;
  /** An exception on the app's stderr halts a step, where it would warn. */
  failsOnException?: boolean;
  /** It has a `SETUP` or a `TEARDOWN`. */
  hasHooks?: boolean;
}

export function tagCand(cand: ValidCand): Candidate {
  return { ...cand, actions: cand.actions.map(tagAction), when: cand.when.map(tagCue) };
}

export function tagStep(step: ValidStep): JourneyStep {
  return { ...step, cands: step.cands.map(tagCand), cues: step.cues.map(tagCue) };
}

export function writtenCand(cand: Candidate): ValidCand {
  return { ...cand, actions: cand.actions.map(writtenAction), when: cand.when.map(({ written }) => written) };
}

export function writtenStep(step: JourneyStep): ValidStep {
  return { ...step, cands: step.cands.map(writtenCand), cues: step.cues.map(({ written }) => written) };
}

/** The step with captured text in its cues and actions. Its sentences are left alone, since a judge obeys those. */
export function withCaptured(step: JourneyStep, valueOf: (name: string) => string): JourneyStep {
  const fill = <T>(value: T): T => withCapturedText(value, valueOf);
  const cands = step.cands.map((cand) => ({ ...cand, when: fill(cand.when), actions: fill(cand.actions) }));
  return { ...step, cands, cues: fill(step.cues), capture: fill(step.capture), role: fill(step.role) };
}

export function candsOf({ steps, popups }: Pick<Journey, "steps" | "popups">): Candidate[] {
  return [...steps.flatMap(({ cands }) => cands), ...popups];
}

/** All that a journey's cues and targets need besides the screen. */
export function needsOf(journey: Journey): Needs {
  const cands = candsOf(journey);
  const cues = [...journey.steps.flatMap((step) => step.cues), ...cands.flatMap(({ when }) => when), ...journey.never];
  return joinNeeds([needsOfCues(cues), needsOfActions(cands.flatMap(({ actions }) => actions))]);
}

export function picturesOf(journey: Pick<Journey, "steps" | "popups"> & Partial<Journey>): PictureNames {
  const cands = candsOf(journey);
  const cues = [
    ...journey.steps.flatMap((step) => step.cues),
    ...cands.flatMap(({ when }) => when),
    ...(journey.never ?? []),
  ];
  return pictureNames(
    cands.flatMap(({ actions }) => actions),
    cues,
  );
}
