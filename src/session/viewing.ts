import { clock } from "../base/clock.js";
import { isWanted, needsOfCues, textsIn, type TaggedCue } from "../evidence/cues/kinds.js";
import { TREE, joinNeeds, needsAny, type Needs } from "../evidence/needs.js";
import { hasSameWindows, type Observation } from "../evidence/observation.js";
import { changedShare } from "../evidence/pixels.js";
import { weaknessOf, type Expectation } from "../evidence/verdict.js";
import { View } from "../evidence/view.js";
import type { Moment } from "./moments.js";
import type { Stage } from "./stage.js";

/** How often the tree, the clipboard and notifications are read again while the screen is still. */
const REPEAT_MS = 150;
/** A caret or a spinner changes less of the screen than this. */
const SAME_SCREEN_SHARE = 0.005;

/**
 * When a glance will do. `always`: the screen is only held against a later one. `unless-met`: all that matters is
 * whether its cues hold together, so it will do if it lacks a wanted one or has an unwanted one.
 */
export type Haste = "always" | "unless-met";

export interface Viewing {
  moment?: Moment;
  /** What the view must have, besides what its cues need. */
  needs?: Needs;
  haste?: Haste;
}

export function repeatMsFor(cues: readonly TaggedCue[], needs?: Needs): number {
  return needsAny(joinNeeds([needsOfCues(cues), needs])) ? REPEAT_MS : Infinity;
}

/** Reads an observation that has just been taken, with all else that its cues need. */
export async function viewOf(
  stage: Stage,
  bare: Observation,
  cues: readonly TaggedCue[],
  { moment, needs: more, haste }: Viewing,
): Promise<View> {
  const { extras, reader, signal } = stage;
  const least = joinNeeds([needsOfCues(cues), more]);
  // A cue that is still unmet may be for a widget that no pixel has announced.
  const needs = least.tree && (moment?.isRepeat || moment?.isLast) ? joinNeeds([least, TREE]) : least;
  const freshMs = moment?.isRepeat ? 0 : undefined;
  const [observation] = await Promise.all([
    extras.addTo(bare, needs, signal, moment?.at, freshMs),
    // The reader keeps what it has read, so its work is done while the app answers for its tree.
    needs.tree && reader.read(bare.frame, [], signal, bare.surfaces),
  ]);
  const glance = haste && !stage.popups?.cues.length && (await glanceAt(stage, observation, cues, haste, moment?.at));
  if (glance) return glance;
  const view = await View.of(observation, cues, stage, moment);
  if (observation.tree || !needsWitness(stage, view, moment)) return view;

  const withTree = await extras.addTo(bare, joinNeeds([needs, TREE]), signal, moment?.at);
  const settled = await View.of(withTree, cues, stage, moment);
  extras.hasWitnessed ||= cues.some((cue) => settled.meets(cue) !== view.meets(cue));
  return settled;
}

/** A quick view, where the screen is costly. It is given only if it serves: see `Haste`. */
export async function glanceAt(
  stage: Stage,
  observation: Observation,
  cues: readonly TaggedCue[],
  haste: Haste,
  at = clock.now(),
): Promise<View | undefined> {
  if (!stage.screen.isCostly) return undefined;
  const view = await View.of(observation, cues, stage, { at, still: false, isGlance: true });
  return haste === "always" || cues.some((cue) => isWanted(cue) !== view.sees(cue)) ? view : undefined;
}

/**
 * The screen before an action, to hold a later view against. A glance is read in full only if the verdict could turn on
 * what it missed: no wanted cue shows an effect, or a cue that it did not see is unmet now.
 */
export async function beforeOf(stage: Stage, expectation: Expectation<View>, later: View): Promise<View | undefined> {
  const before = expectation.before?.withWitnessOf(later);
  if (!before?.isGlance || later.isGlance) return before;
  const cues = expectation.claims.flat();
  const lacksNews = (claim: readonly TaggedCue[]): boolean =>
    !claim.some(isWanted) ||
    weaknessOf({ ...expectation, before, claims: [claim.filter(isWanted)] }, later) !== undefined;
  const isOpen = (cue: TaggedCue): boolean => !isWanted(cue) && !before.sees(cue);
  const mayTurn = [cues, ...expectation.claims].some((claim) => claim.some(isOpen) && lacksNews(claim));
  if (!mayTurn && !cues.some((cue) => !before.sees(cue) && !later.meets(cue))) return before;
  return (await View.of(before.observation, before.sought, stage)).withWitnessOf(later);
}

/** An earlier view with the app's tree, if the screen is still much as it showed. */
export async function withTree(stage: Stage, view: View): Promise<View> {
  const now = await stage.screen.observe();
  if (!hasSameWindows(now, view.observation) || changedShare(now.frame, view.frame) > SAME_SCREEN_SHARE) return view;
  const { tree } = await stage.extras.addTo(view.observation, TREE, stage.signal);
  return View.of({ ...view.observation, tree }, view.sought, stage, view);
}

/** The tree is slow to read. So it is asked of a text in doubt on a screen at rest, and of a missing one at the end. */
function needsWitness({ extras, popups }: Stage, view: View, moment: Moment | undefined): boolean {
  const isFree = extras.isTreeQuick && Boolean(moment?.still || moment?.isLast);
  // A phrase that must be absent may have wrapped.
  const mayWrap = (cue: TaggedCue): boolean =>
    !view.sees(cue) && textsIn([cue]).some((text) => /\S \S/.test(String(text)));
  if (isFree && view.sought.some((cue) => !isWanted(cue) && mayWrap(cue))) return true;
  const isDue = isFree || Boolean(moment?.isLast) || extras.hasWitnessed;
  return (
    (isDue || Boolean(moment?.still)) &&
    view.unsettled().some(({ cue, isInDoubt }) => isInDoubt || (isDue && !popups?.cues.includes(cue)))
  );
}
