import type { Box } from "../base/boxes.js";
import { isNever, isWanted, type TaggedCue } from "./cues/kinds.js";
import type { Occurrence } from "./types.js";

/** What shows, or is gone, for less than this may be one frame of a repaint. */
const LASTING_MS = 100;
/** A pressed button shifts its text by a pixel, and OCR boxes wobble by one or two. */
const SAME_PLACE_PIXELS = 4;

/** The screen at one moment, as far as a verdict needs it. */
export interface CueEvidence {
  at: number;
  /** Nothing has changed for a while. */
  still: boolean;
  /** False for a cue that is unmet, and for one that is unknown. */
  meets(cue: TaggedCue): boolean;
  sees(cue: TaggedCue): boolean;
  placesOf(cue: TaggedCue): Occurrence[];
}

export interface Expectation<Seen> {
  /** The cues of each claim must hold together. A step makes one claim, and so does each sentence after an action. */
  claims: readonly (readonly TaggedCue[])[];
  /** The screen before the action. Left out if no input was sent. */
  before?: Seen;
  /** Whether a text is only what the action typed and submitted, still in its field. */
  isEcho?: (seen: Seen, cue: TaggedCue, place: Box) => boolean;
}

/** Why cues that hold say little of the action. */
export type Weakness = "no-effect" | "typed-text";

/** What some observations come to. */
export interface Verdict<Seen> {
  /** Some observation met each claim, and nothing that is unwanted shows now. */
  isMet: boolean;
  /** Nothing is gained by waiting longer, once the screen is at rest. */
  isDue: boolean;
  /** For each claim, the observation to judge it by. */
  evidence: Seen[];
  /** A `never()` text showed. */
  forbidden?: { cue: TaggedCue; seen: Seen };
  weakness?: Weakness;
  /** The `absent()` texts that came and went. */
  flashed: TaggedCue[];
  /** The claims held one after another, and not together: those cues had gone by the end. */
  passing: TaggedCue[];
  /** The cues that some observation has met. */
  everMet: ReadonlySet<TaggedCue>;
  history: History<Seen>;
}

/** All that the next verdict needs to know of the earlier observations. */
interface History<Seen> {
  /** For each cue that is unmet now, since when. */
  unmetSince: ReadonlyMap<TaggedCue, number>;
  /** Some cue has been unmet since the action: for a moment, and for longer. */
  hasLapsed: boolean;
  hasGone: boolean;
  /** The unwanted texts that have come since the action. */
  came: TaggedCue[];
  all: Streak<Seen>;
  each: Streak<Seen>[];
  /** The one that met the most cues, but not all. */
  closest?: Seen;
}

/** Some cues holding as news. */
interface Streak<Seen> {
  since?: number;
  /** The latest observation in which they had lasted. */
  lasted?: Seen;
}

/**
 * The rules of a verdict over time, for steps, sentences, `author` and MCP alike. It takes one observation after the
 * action, and the verdict on those before it, so that no caller has to keep their frames. It changes nothing.
 */
export function weigh<Seen extends CueEvidence>(
  expectation: Expectation<Seen>,
  earlier: Verdict<Seen> | undefined,
  seen: Seen,
): Verdict<Seen> {
  const { claims } = expectation;
  const cues = claims.flat();
  const history = extend(expectation, earlier?.history, seen);
  const never = cues.find((cue) => isNever(cue) && seen.sees(cue));
  const forbidden = earlier?.forbidden ?? (never === undefined ? undefined : { cue: never, seen });
  const flashed = history.came.filter((cue) => !seen.sees(cue));
  const everMet = new Set([...(earlier?.everMet ?? []), ...cues.filter((cue) => seen.meets(cue))]);
  const basis = { isMet: false, isDue: false, forbidden, flashed, passing: [], everMet, history };
  const by = (one: Seen): Seen[] => claims.map(() => one);
  if (forbidden) return { ...basis, evidence: by(forbidden.seen) };

  if (holds(seen, cues)) {
    const weakness = history.hasGone ? undefined : weaknessOf(expectation, seen);
    return { ...basis, isMet: true, isDue: history.all.since !== undefined, evidence: by(seen), weakness };
  }
  const isCalm = cues.every((cue) => isWanted(cue) || seen.meets(cue));
  // Over a video, the screen is never still, and a toast can come and go before the wait runs out.
  if (isCalm && history.all.lasted) return { ...basis, isMet: true, evidence: by(history.all.lasted) };

  const inTurn = claims.map((claim, at) => (holds(seen, claim) ? seen : history.each[at]!.lasted));
  const last = claims.findLastIndex((claim) => claim.some(isWanted));
  if (isCalm && history.each[last]?.since !== undefined && inTurn.every((each) => each !== undefined)) {
    return { ...basis, isMet: true, evidence: inTurn, passing: cues.filter((cue) => !seen.meets(cue)) };
  }
  // The one that came closest puts the blame on the claim that was never true, and not on a toast that has gone.
  return { ...basis, evidence: by(claims.length > 1 ? (history.closest ?? seen) : seen) };
}

/** Whether cues that hold in `seen` say nothing of the action. Text in a new place says something. */
export function weaknessOf<Seen extends CueEvidence>(
  { claims, before, isEcho }: Expectation<Seen>,
  seen: Seen,
): Weakness | undefined {
  const cues = claims.flat();
  if (!before || cues.some((cue) => !isWanted(cue) && !before.meets(cue))) return undefined;
  const news = cues.filter(isWanted).flatMap((cue) => {
    const old = before.sees(cue) ? before.placesOf(cue) : [];
    const fresh = seen.placesOf(cue).filter((place) => !old.some((each) => isSamePlace(each, place)));
    return fresh.map((place) => ({ cue, place }));
  });
  if (news.length === 0) return holds(before, cues) ? "no-effect" : undefined;
  return news.every(({ cue, place }) => isEcho?.(seen, cue, place)) ? "typed-text" : undefined;
}

function extend<Seen extends CueEvidence>(
  expectation: Expectation<Seen>,
  past: History<Seen> | undefined,
  seen: Seen,
): History<Seen> {
  const { claims, before } = expectation;
  const cues = claims.flat();
  const unmet = cues.filter((cue) => !seen.meets(cue));
  const unmetSince = new Map(unmet.map((cue) => [cue, past?.unmetSince.get(cue) ?? seen.at]));
  const hasLasted = (since: number): boolean => seen.still || seen.at - since >= LASTING_MS;
  // Text that goes and comes back is news again.
  const lapsed = unmet.filter((cue) => isWanted(cue) && before?.sees(cue));
  const hasLapsed = Boolean(past?.hasLapsed) || lapsed.length > 0;
  const hasGone = Boolean(past?.hasGone) || lapsed.some((cue) => hasLasted(unmetSince.get(cue)!));

  const streakOf = (
    some: readonly TaggedCue[],
    earlier: Streak<Seen> | undefined,
    isExcused: boolean,
  ): Streak<Seen> => {
    const isNews = holds(seen, some) && (isExcused || !weaknessOf({ ...expectation, claims: [some] }, seen));
    if (!isNews) return { lasted: earlier?.lasted };
    const since = earlier?.since ?? seen.at;
    return { since, lasted: hasLasted(since) ? seen : earlier?.lasted };
  };
  const countOn = (each: Seen): number => cues.filter((cue) => each.meets(cue)).length;
  const isClosest = unmet.length > 0 && (!past?.closest || countOn(seen) >= countOn(past.closest));
  const came = unmet.filter((cue) => !isWanted(cue) && seen.sees(cue) && before?.sees(cue) === false);
  return {
    unmetSince,
    hasLapsed,
    hasGone,
    came: [...new Set([...(past?.came ?? []), ...came])],
    all: streakOf(cues, past?.all, hasLapsed),
    each: claims.length > 1 ? claims.map((claim, at) => streakOf(claim, past?.each[at], false)) : [{}],
    closest: isClosest ? seen : past?.closest,
  };
}

function holds(seen: CueEvidence, cues: readonly TaggedCue[]): boolean {
  return cues.length > 0 && cues.every((cue) => seen.meets(cue));
}

function isSamePlace(a: Occurrence, b: Occurrence): boolean {
  return a.matched === b.matched && Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) <= SAME_PLACE_PIXELS;
}
