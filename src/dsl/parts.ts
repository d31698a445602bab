import type { Action } from "./actions.js";
import type { Cue, NeverCue, RegionCue, SnapshotCue, TextCue } from "./cues.js";
import { isOptions } from "./extra-arguments.js";
import type { Journey } from "./journey.js";
import type { Cand } from "./steps.js";
import type { WordedTarget } from "./targets.js";

/** The keys with which `fill` selects a field's line. Ctrl+A selects nothing in Tk. */
export const SELECT_LINE = ["End", "shift+Home"];

export function isSelecting(action: Action | undefined): boolean {
  return action?.type === "press" && action.keys.join() === SELECT_LINE.join();
}

export function isText(value: unknown): value is TextCue {
  return typeof value === "string" || value instanceof RegExp;
}

export function isSnapshot(cue: Cue): cue is SnapshotCue {
  return !isText(cue) && "snapshot" in cue;
}

export function isNever(cue: Cue): cue is NeverCue {
  return isOptions(cue) && "never" in cue;
}

/** False for an `absent()` or `never()` cue. */
export function isWanted(cue: Cue): boolean {
  return isText(cue) || !("absent" in cue || "never" in cue);
}

/** What a cue looks for, wanted or not. A snapshot goes by its file's name. */
export function subjectOf(cue: Cue): Pick<RegionCue, "text"> & Partial<RegionCue> {
  if (isText(cue)) return { text: cue };
  if ("absent" in cue) return subjectOf(cue.absent);
  if ("never" in cue) return subjectOf(cue.never);
  return "snapshot" in cue ? { text: cue.snapshot, region: cue.region } : cue;
}

/** A text, as a message quotes it. */
export function quoted(text: TextCue): string {
  return typeof text === "string" ? `"${text}"` : String(text);
}

export function quote(cue: Cue): string {
  return quoted(subjectOf(cue).text);
}

export function wordsOf(target: WordedTarget): TextCue {
  if ("field" in target) return target.field;
  if ("menuItem" in target) return target.menuItem;
  return "label" in target ? target.label : target.text;
}

export function candsOf({ steps, popups }: Journey): Required<Cand>[] {
  return [...steps.flatMap(({ cands }) => cands), ...popups];
}

/** The texts that these actions type or paste. */
export function typedIn(actions: readonly Action[]): string[] {
  return actions.flatMap((action) => (action.type === "typeText" || action.type === "paste" ? [action.text] : []));
}

/** The files of these actions' image targets. */
export function imagesIn(actions: readonly Action[]): string[] {
  const fields = actions.flatMap((action): unknown[] => Object.values(action));
  return fields.flatMap((field) => (field as { image?: string } | undefined)?.image ?? []);
}

/** The files of a journey's image targets, and of its snapshots. */
export function picturesOf(journey: Journey): { images: string[]; snapshots: string[] } {
  const cands = candsOf(journey);
  const cues = [...journey.steps.flatMap((step) => step.cues), ...cands.flatMap(({ when }) => when)];
  return {
    images: imagesIn(cands.flatMap(({ actions }) => actions)),
    snapshots: cues.filter(isSnapshot).map(({ snapshot }) => snapshot),
  };
}
