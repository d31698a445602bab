import type { Action } from "../../dsl/actions.js";
import { never, type Cue } from "../../dsl/cues.js";
import { typedIn } from "../../dsl/parts.js";
import type { ValidStep } from "../../dsl/valid.js";
import { isWanted, quoteWithNo, tagCue } from "../../evidence/cues/kinds.js";
import type { LoadedSentence } from "../../journeys/scenario.js";
import { expand } from "../../secrets/template.js";
import { tagAction } from "../../session/actions/kinds.js";
import { isSlight } from "../../session/effects.js";
import { cuesFor, landmarks } from "../cues.js";
import { holdsOn, type Page } from "../page.js";
import type { Beat } from "../trail.js";
import { actionsOf, withoutDetours } from "./actions.js";
import { describe } from "./describe.js";

/** An app that answered sooner than this fits a step's usual `settleMs` on a much slower machine too. */
const PROMPT_MS = 600;
const SLOWER = 4;
const LONGEST_SETTLE_MS = 120_000;
const NEW_WINDOW_MS = 10_000;
/** A vocabulary sentence's usual wait, which a step's three tries add up to. */
const USUAL_WAIT_MS = 6000;
/** An error often follows the success that it takes back. */
export const LATE_MS = 1000;
export const NO_ERROR = never("Error");

export type CheckSource = NonNullable<LoadedSentence["source"]> & { nth: number };

/** What became of one sentence. A recording is one of these, with no sentence. */
export interface SentenceResult {
  said?: Pick<LoadedSentence, "words" | "place">;
  beats: Beat[];
  hints?: string[];
  expects?: { cues: readonly Cue[]; exits: boolean; holdMs: number; settleMs?: number; stays?: boolean };
  check?: CheckSource;
  /** A step that a phrase gave in full. */
  whole?: ValidStep;
}

export interface DraftStep {
  /** The sentences that it stands for. */
  said: NonNullable<SentenceResult["said"]>[];
  goal: string;
  /** The tester's words for what must be so after it. */
  expected: string[];
  actions: Action[];
  when: Cue[];
  cues: Cue[];
  settleMs?: number;
  holdMs?: number;
  exits?: boolean;
  stays?: boolean;
  check?: CheckSource;
  whole?: ValidStep;
}

/** The beats that make one step, and the sentences that ask for them or expect something of them. */
interface Group {
  beats: Beat[];
  acting: SentenceResult[];
  expecting: SentenceResult[];
  typed: string[];
  earlier: Page[];
}

/** Steps from what happened. A step ends where the screen's text has changed, or where a sentence expects something. */
export function draftSteps(results: readonly SentenceResult[]): DraftStep[] {
  const groups = groupsOf(results);
  const steps = groups.flatMap((group, at): DraftStep[] => {
    const { whole, check, said } = group.acting[0] ?? {};
    if (whole)
      return [{ said: [said!], goal: whole.goal, expected: [], actions: [], when: [], cues: [], whole, check }];
    const step = stepOf(group, at === 0);
    const parts = groups.filter(({ acting }) => acting.length === 1 && acting[0] === group.acting[0]);
    if (said && parts.length > 1 && parts.includes(group))
      step.goal += ` (${parts.indexOf(group) + 1} of ${parts.length})`;
    // A hold would ask a toast to stay too, so what must stay away gets a step of its own.
    const held = group.beats.length > 0 ? group.expecting.filter(isHeld) : [];
    return [
      step,
      ...held.map((each) => stepOf({ ...group, beats: [], acting: [], expecting: [onlyHeld(each)] }, false)),
    ];
  });
  const last = steps.at(-1);
  if (!last?.cues.includes(NO_ERROR)) return steps;
  return [
    ...steps,
    { said: [], goal: "No error follows.", expected: [], actions: [], when: [], cues: [NO_ERROR], holdMs: LATE_MS },
  ];
}

function groupsOf(all: readonly SentenceResult[]): Group[] {
  const groups: Group[] = [];
  const typed: string[] = [];
  const pages: Page[] = [];
  let isOpen = false;
  const begin = (): Group => {
    const group = { beats: [], acting: [], expecting: [], typed: [...typed], earlier: [...pages] };
    groups.push(group);
    return group;
  };
  for (const result of all) {
    const beats = result.whole ? [] : withoutDetours(result.beats);
    for (const [at, beat] of beats.entries()) {
      const group: Group = isOpen ? groups.at(-1)! : begin();
      typed.push(
        ...typedIn(beat.actions)
          .flatMap((text) => expand(text, () => "\n").split(/[\n\t]/))
          .filter(isTelling),
      );
      Object.assign(group, { typed: [...typed], acting: [...new Set([...group.acting, result])] }).beats.push(beat);
      pages.push(beat.before);
      const mayEnd = at === beats.length - 1 || !isSlight(tagAction(beat.actions.at(-1)!));
      isOpen = !mayEnd || newsOf(group).length === 0;
    }
    if (result.whole) begin().acting.push(result);
    else if (result.expects) (fits(groups.at(-1), result) ? groups.at(-1)! : begin()).expecting.push(result);
    if (result.whole || result.expects) isOpen = false;
  }
  return groups;
}

/** Whether an expectation can be the postcondition of the step before it, whose cues must all hold in one frame. */
function fits(group: Group | undefined, result: SentenceResult): boolean {
  if (!group?.beats.length) return false;
  const all = [...group.expecting, result];
  const cues = all.flatMap(({ expects }) => expects!.cues);
  if (all.filter(({ check }) => check).length > 1) return false;
  if (all.some(({ expects }) => expects!.exits)) return cues.length === 0;
  return group.beats.at(-1)!.seen.some(({ page }) => cues.every((cue) => holdsOn(page, cue)));
}

function stepOf(group: Group, isFirst: boolean): DraftStep {
  const { beats, acting, expecting } = group;
  const wordsOf = (result: SentenceResult[]): string[] =>
    result.flatMap(({ said }) => said?.words.replaceAll("\n", " ") ?? []);
  const stated = expecting.flatMap(({ expects }) => expects!.cues);
  const exits = expecting.some(({ expects }) => expects!.exits);
  const asked = Math.max(
    0,
    ...expecting.map(({ expects }) => expects!.settleMs ?? 0).filter((ms) => ms !== USUAL_WAIT_MS),
  );
  const actions = actionsOf(beats);
  const step: DraftStep = {
    said: [...new Set([...acting, ...expecting])].flatMap(({ said }) => said ?? []),
    goal: wordsOf(beats.length > 0 ? acting : expecting).join("; ") || `${describe(actions)}.`,
    expected: wordsOf(expecting.filter((each) => each.expects!.cues.length > 0 || (exits && !acting.includes(each)))),
    ...{ actions, when: [], cues: stated, exits, check: expecting.find(({ check }) => check)?.check },
    stays: beats.length > 0 && expecting.some(({ expects }) => expects!.stays),
    // A check gets no second try, so its one wait is as long as three.
    settleMs: asked || (expecting.some(({ check }) => check) ? USUAL_WAIT_MS : undefined),
  };
  if (beats.length === 0) return { ...step, holdMs: Math.max(...expecting.map(({ expects }) => expects!.holdMs)) };
  // Keys that are sent to a splash screen are lost, where a click would wait for its target.
  if (isFirst && !("target" in actions[0]!)) step.when = landmarks(beats[0]!.before).slice(0, 1);
  if (exits) return { ...step, settleMs: Math.max(asked, NEW_WINDOW_MS) };

  const { before, seen } = beats.at(-1)!;
  const holdOn =
    (cues: Cue[]) =>
    ({ page }: { page: Page }): boolean =>
      cues.every((cue) => holdsOn(page, cue));
  const after = (seen.findLast(holdOn(stated)) ?? seen.at(-1)!).page;
  // Text that was typed into a form is on the screen whether or not the form is then taken.
  const isTyped = (cue: Cue): boolean =>
    !isSlight(tagAction(actions.at(-1)!)) && typedIn(actions).some((text) => holdsIn(text, cue));
  const isNews = stated.some(
    (cue) => isWanted(tagCue(cue)) && !isTyped(cue) && !holdsOn(before, cue) && !holdsOn(beats[0]!.before, cue),
  );
  const cues = [...stated, ...(isNews ? [] : newsOf(group, after))];
  if (cues.length === 0 && !step.check) cues.push(...landmarks(after).slice(0, 1));
  const pages = beats.flatMap((beat) => [beat.before, ...beat.seen.map(({ page }) => page)]);
  if (cues.length > 0 && pages.every((page) => holdsOn(page, NO_ERROR))) cues.push(NO_ERROR);
  const tookMs = seen.find(holdOn(cues))?.ms ?? 0;
  const slow = tookMs > PROMPT_MS ? Math.min(LONGEST_SETTLE_MS, Math.ceil((SLOWER * tookMs) / 1000) * 1000) : 0;
  const settleMs =
    asked || Math.max(step.settleMs ?? 0, slow, after.windows.length > before.windows.length ? NEW_WINDOW_MS : 0);
  const keyOf = (cue: Cue): string => quoteWithNo(tagCue(cue)).toLowerCase();
  // The last of two that are alike is kept, so `never()` takes the place of a stated `absent()`.
  const byKey = new Map(cues.map((cue) => [keyOf(cue), cue]));
  return {
    ...step,
    cues: [...byKey.values()],
    settleMs: settleMs || undefined,
  };
}

/** The cues for what the group's last action changed or, if that is nothing, for what all of them did. */
function newsOf({ beats, acting, typed, earlier }: Group, after = beats.at(-1)!.seen.at(-1)!.page): Cue[] {
  const hints = acting.at(-1)?.hints;
  const ofLast = cuesFor({ before: beats.at(-1)!.before, after, earlier, typed, hints });
  const isNews = ofLast.some((cue) => !holdsOn(beats[0]!.before, cue));
  return isNews ? ofLast : cuesFor({ before: beats[0]!.before, after, earlier, typed, hints });
}

function holdsIn(text: string, cue: Cue): boolean {
  return typeof cue === "string" && text.toLowerCase().includes(cue.toLowerCase());
}

function isTelling(text: string): boolean {
  return /[\p{L}\p{N}].*[\p{L}\p{N}]/u.test(text) && text.length <= 60;
}

function isHeld({ expects }: SentenceResult): boolean {
  return expects!.holdMs > 0;
}

function onlyHeld(result: SentenceResult): SentenceResult {
  const { cues } = result.expects!;
  const unwanted = cues.filter((cue) => !isWanted(tagCue(cue)));
  return { ...result, check: undefined, expects: { ...result.expects!, cues: unwanted.length > 0 ? unwanted : cues } };
}
