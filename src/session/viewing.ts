import { clock } from "../base/clock.js";
import { isWanted, needsOfCues, textsIn, type TaggedCue } from "../evidence/cues/kinds.js";
import { TREE, joinNeeds, needsAny, type Needs } from "../evidence/needs.js";
import { hasSameWindows, type Observation } from "../evidence/observation.js";
import { changedShare } from "../evidence/pixels.js";
import { View } from "../evidence/view.js";
import type { Moment } from "./moments.js";
import type { Stage } from "./stage.js";

/** How often the tree, the clipboard and notifications are read again while the screen is still. */
const REPEAT_MS = 150;
/** A caret or a spinner changes less of the screen than this. */
const SAME_SCREEN_SHARE = 0.005;

export interface Viewing {
  moment?: Moment;
  /** What the view must have, besides what its cues need. */
  needs?: Needs;
  /** All that matters of it is whether its cues hold together. So if a glance finds no wanted text, that will do. */
  isHurried?: boolean;
}

export function repeatMsFor(cues: readonly TaggedCue[], needs?: Needs): number {
  return needsAny(joinNeeds([needsOfCues(cues), needs])) ? REPEAT_MS : Infinity;
}

/** Reads an observation that has just been taken, with all else that its cues need. */
export async function viewOf(
  stage: Stage,
  bare: Observation,
  cues: readonly TaggedCue[],
  { moment, needs: more, isHurried }: Viewing,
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
  const glance = isHurried && !stage.popups?.cues.length && (await glanceAt(stage, observation, cues, moment));
  if (glance) return glance;
  const view = await View.of(observation, cues, stage, moment);
  if (observation.tree || !needsWitness(stage, view, moment)) return view;

  const withTree = await extras.addTo(bare, joinNeeds([needs, TREE]), signal, moment?.at);
  const settled = await View.of(withTree, cues, stage, moment);
  extras.hasWitnessed ||= cues.some((cue) => settled.meets(cue) !== view.meets(cue));
  return settled;
}

/** A quick view, if the screen is costly and that view lacks a wanted cue. */
export async function glanceAt(
  stage: Stage,
  observation: Observation,
  cues: readonly TaggedCue[],
  moment?: Moment,
): Promise<View | undefined> {
  if (!stage.screen.isCostly || !cues.some(isWanted)) return undefined;
  const view = await View.of(observation, cues, stage, { at: moment?.at ?? clock.now(), still: false, isGlance: true });
  return cues.some((cue) => isWanted(cue) && !view.sees(cue)) ? view : undefined;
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
