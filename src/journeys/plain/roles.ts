import { isNever, isWanted, needsOfCues, quote, type TaggedCue } from "../../evidence/cues/kinds.js";
import type { JourneyStep } from "../../runner/journey.js";
import type { TaggedAction } from "../../session/actions/kind.js";
import type { Kind } from "./steps.js";

interface Sentence {
  step: JourneyStep;
  kind: Kind;
}

/** Tells each sentence what the ones around it do and expect. */
export function withRoles(sentences: readonly Sentence[]): JourneyStep[] {
  return sentences.map(({ step, kind }, at): JourneyStep => {
    if (kind === "whole") return step;
    const forbids = expectationsFrom(sentences, at + 1).flatMap((each) => each.step.cues.filter(isNever));
    if (kind === "acts") return acting(step, sentences.slice(at + 1), forbids);
    return { ...step, role: { kind: "expects", forbids, needsEffect: needsEffect(sentences, at) } };
  });
}

/** "Never" holds for the whole scenario, unless another of its sentences expects that very text. */
export function neverAmong(sentences: readonly Sentence[]): TaggedCue[] {
  const wanted = sentences.flatMap(({ step }) => step.cues.filter(isWanted)).map((cue) => quote(cue).toLowerCase());
  const isExpected = (cue: TaggedCue): boolean =>
    wanted.some((text) =>
      text.includes(
        quote(cue)
          .replace(/^(?:"(.*)"|\/(.*).)$/s, "$1$2")
          .toLowerCase(),
      ),
    );
  const said = sentences.flatMap(({ step, kind }) => (kind === "expects" ? step.cues.filter(isNever) : []));
  return said.filter((cue) => !isExpected(cue));
}

function acting(step: JourneyStep, later: readonly Sentence[], forbids: TaggedCue[]): JourneyStep {
  const end = later[0]?.kind === "waits" ? 1 : later.findIndex((each) => each.kind !== "expects");
  const next = later.slice(0, end < 0 ? undefined : end).map((each) => each.step);
  const isVouchedFor = later.some(({ step: { cues, hasCheck, exits } }) => cues.length > 0 || hasCheck || exits);
  const watched = next.filter(({ cues }) => cues.length > 0);
  const expected = expectationsFrom(
    later,
    Math.max(
      0,
      later.findIndex((each) => !acts(each)),
    ),
  );
  // A journey may click a disabled button, to show that nothing comes of it.
  const expectsNothingNew =
    next.length > 0 && next.every(({ stays, cues }) => stays || (cues.length > 0 && !cues.some(isWanted)));
  return {
    ...step,
    cands: expectsNothingNew
      ? step.cands.map((cand) => ({ ...cand, actions: cand.actions.map(evenIfDisabled) }))
      : step.cands,
    exits: next.some(({ exits }) => exits) && watched.length === 0,
    lintIgnore: isVouchedFor ? [...step.lintIgnore, "nothing-to-verify"] : step.lintIgnore,
    role: {
      kind: "acts",
      leadsTo: watched.map(({ cues }) => [...cues]),
      waitMs: Math.max(0, ...watched.map(({ settleMs }) => settleMs)),
      needs: needsOfCues(expected.flatMap((each) => each.step.cues)),
      isVouchedFor,
      forbids,
    },
  };
}

function evenIfDisabled(action: TaggedAction): TaggedAction {
  return "target" in action && action.target.kind === "label"
    ? { ...action, target: { ...action.target, mayBeDisabled: true } }
    : action;
}

/** The sentences from `start` on that only expect or wait. */
function expectationsFrom(sentences: readonly Sentence[], start: number): Sentence[] {
  const rest = sentences.slice(start);
  const end = rest.findIndex(acts);
  return end < 0 ? rest : rest.slice(0, end);
}

function needsEffect(sentences: readonly Sentence[], at: number): boolean {
  const all = expectationsFrom(sentences, sentences.slice(0, at).findLastIndex(acts) + 1);
  // A wait only lets the app catch up: "Loading" may be gone before it is ever seen.
  const isOnlyPause = at < sentences.length - 1 && all.every(({ kind }) => kind === "waits");
  const isExcused = all.some(({ step }) => step.stays || step.hasCheck || step.exits);
  return all.at(-1) === sentences[at] && !isOnlyPause && !isExcused;
}

function acts({ kind }: Sentence): boolean {
  return kind === "acts" || kind === "whole";
}
