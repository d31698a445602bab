import type { Capture } from "../desktop/desktop.js";
import type { Action } from "../dsl/actions.js";
import type { Cue } from "../dsl/cues.js";
import { subjectOf, typedIn } from "../dsl/parts.js";
import type { Point } from "../dsl/targets.js";
import { isInText } from "../screen/cues/match.js";
import type { Box } from "../screen/types.js";
import { expand } from "../secrets/template.js";
import { boxAround } from "./fields.js";
import type { View } from "./view.js";

const STAYS_IN_PLACE = /^(shift\+)?(tab|up|down|left|right|home|end|backspace)$|^ctrl\+[ac]$/i;
/** A focus ring takes this much from the inside of a field. */
const RING_PIXELS = 4;

/** What some actions sent to the app. It is filled in as they go, since they may be cut short. */
export interface Sent {
  actions: Action[];
  /** When the first input went. Left out if there was none, as for a wait. */
  firstAt?: number;
  /** Where the pointer acted. */
  points: Point[];
  /** The screen just before the last text was typed. */
  typedOn?: Capture;
  warnings: string[];
}

export function nothingSent(): Sent {
  return { actions: [], points: [], warnings: [] };
}

/** Whether the screen from before says anything about these actions. After a restart, all that shows is new. */
export function needsEffect({ firstAt, actions }: Sent): boolean {
  return firstAt !== undefined && !actions.some(({ type }) => type === "restart");
}

/** The action fills a field in or moves about, and does not lead to another screen. */
export function isSlight(action: Action): boolean {
  if (action.type === "typeText" || action.type === "paste") return !action.text.includes("\n");
  if (action.type === "click") return typeof action.target === "object" && "field" in action.target;
  if (action.type === "press") return action.keys.every((key) => STAYS_IN_PLACE.test(key));
  return action.type === "scroll";
}

/** A sentence types a backslash as it is, but a tester who ends a text with `\n` means to submit it. */
export function meansEnter(action: Action): boolean {
  return typedIn([action]).some((text) => text.endsWith("\\n"));
}

/** Tells text that was typed and submitted, and is still in a field that was there to type it in. */
export function echoOf({
  actions,
  typedOn,
}: Pick<Sent, "actions" | "typedOn">): (view: View, cue: Cue, place: Box) => boolean {
  const submit = actions.findLastIndex((action) => (!isSlight(action) && action.type !== "wait") || meansEnter(action));
  const submitted = typedIn(actions.slice(0, submit + 1)).flatMap((text) => expand(text, () => "\n").split(/[\n\t]/));
  return (view, cue, place) => {
    if (!typedOn || !submitted.some((text) => isInText(text, subjectOf(cue).text))) return false;
    const [now, then] = [view, typedOn].map((each) => boxAround(each, place));
    if (!now || !then) return false;
    return (["x", "y", "height"] as const).every((side) => Math.abs(now[side] - then[side]) <= RING_PIXELS);
  };
}
