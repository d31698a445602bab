import { wait, type Action } from "../../dsl/actions.js";
import { isSelecting } from "../../dsl/parts.js";
import { tagAction } from "../../session/actions/kinds.js";
import { isSlight } from "../../session/effects.js";
import { cuesFor } from "../cues.js";
import type { Page } from "../page.js";
import type { Beat } from "../trail.js";
import { describe } from "./describe.js";

const PAUSE_MS = 1000;

/** One candidate's actions. A click waits for its target, but keys for a screen that is still to come need a pause. */
export function actionsOf(beats: readonly Beat[]): Action[] {
  const all = beats.flatMap(({ actions, before }, at) => {
    const last = beats[at - 1];
    const isLed =
      last &&
      !isSlight(tagAction(last.actions.at(-1)!)) &&
      cuesFor({ before: last.before, after: before, typed: [] }).length > 0;
    return isLed && !("target" in actions[0]!) ? [wait(PAUSE_MS), ...actions] : actions;
  });
  const merged: Action[] = [];
  for (const action of all) {
    const last = merged.at(-1);
    const isMore = last?.type === "press" && action.type === "press" && !isSelecting(last) && !isSelecting(action);
    if (isMore) merged[merged.length - 1] = { ...last, keys: [...last.keys, ...action.keys] };
    else merged.push(action);
  }
  return merged;
}

/** Leaves out a click that opened something, and the Escape that shut it again. */
export function withoutDetours(beats: readonly Beat[]): Beat[] {
  const textOn = ({ lines }: Page): string => lines.map(({ text }) => text).join("\n");
  const isUndone = (beat?: Beat, next?: Beat): boolean =>
    beat !== undefined &&
    next?.actions.length === 1 &&
    /^press esc(ape)?$/i.test(describe(next.actions)) &&
    "target" in beat.actions.at(-1)! &&
    textOn(beat.before) !== textOn(next.before) &&
    textOn(beat.before) === textOn(next.seen.at(-1)!.page);
  const kept = beats.filter((beat, at) => !isUndone(beat, beats[at + 1]) && !isUndone(beats[at - 1], beat));
  // A sentence that is nothing but that asks for it.
  return kept.length > 0 ? kept : [...beats];
}
