import type { Box } from "../base/boxes.js";
import { typedIn } from "../dsl/parts.js";
import type { TaggedCue } from "../evidence/cues/kinds.js";
import { isSameFrame } from "../evidence/observation.js";
import { changedShare } from "../evidence/pixels.js";
import { boxAround } from "../evidence/targets/fields.js";
import { isInText } from "../evidence/text/match.js";
import type { View } from "../evidence/view.js";
import { expand } from "../secrets/template.js";
import type { Sent, TaggedAction } from "./actions/kind.js";
import { actionKindOf } from "./actions/kinds.js";

/** A focus ring takes this much from the inside of a field. */
const RING_PIXELS = 4;
/** A pressed button or a focus ring changes less of the screen than this. */
const REDRAWN_SHARE = 0.02;
/** The wait for an action that shows no effect, or none that was not there before. It is a step's usual `settleMs`. */
export const EFFECT_MS = 2000;

/** Whether the screen from before says anything about these actions. After a restart or a reload, all is new. */
export function needsEffect({ firstAt, actions, isReloaded }: Sent): boolean {
  return firstAt !== undefined && !isReloaded && !actions.some(({ type }) => type === "restart" || type === "goTo");
}

/** The action fills a field in or moves about, and does not lead to another screen. */
export function isSlight(action: TaggedAction): boolean {
  return actionKindOf(action).isSlight?.(action) ?? false;
}

/** A sentence types a backslash as it is, but a tester who ends a text with `\n` means to submit it. */
export function meansEnter(action: TaggedAction): boolean {
  return typedIn([action]).some((text) => text.endsWith("\\n"));
}

/** Tells text that was typed and submitted, and is still in a field that was there to type it in. */
export function echoOf({
  actions,
  typedOn,
}: Pick<Sent, "actions" | "typedOn">): (view: View, cue: TaggedCue, place: Box) => boolean {
  const submit = actions.findLastIndex((action) => (!isSlight(action) && action.type !== "wait") || meansEnter(action));
  const submitted = typedIn(actions.slice(0, submit + 1)).flatMap((text) => expand(text, () => "\n").split(/[\n\t]/));
  return (view, cue, place) => {
    if (!typedOn || cue.kind !== "text" || !submitted.some((text) => isInText(text, cue.text))) return false;
    const [now, then] = [view, typedOn].map((each) => boxAround(each, place));
    if (!now || !then) return false;
    return (["x", "y", "height"] as const).every((side) => Math.abs(now[side] - then[side]) <= RING_PIXELS);
  };
}

/** Tells whether the app has answered these actions. A click that opens a form lights its button long before. */
export function hasAnswered(actions: readonly TaggedAction[], before: View): (view: View) => boolean {
  const last = actions.at(-1);
  if (!last || ["wait", "restart", "goTo", "focus"].includes(last.type)) return () => true;
  if (isSlight(last)) return (view) => !isSameFrame(view.frame, before.frame);
  // A caret, or a focus ring, can change how a sign or a single letter is read.
  const wordsIn = ({ reading }: View): string => (reading.text.match(/\p{L}{2,}|\d+/gu) ?? []).sort().join(" ");
  return (view) =>
    view.drawn &&
    (view.observation.windows.length !== before.observation.windows.length ||
      wordsIn(view) !== wordsIn(before) ||
      changedShare(view.frame, before.frame) > REDRAWN_SHARE);
}
