import { cuesFor } from "../author/cues.js";
import { holdsOn } from "../author/page.js";
import { contains, middle } from "../base/boxes.js";
import type { Action } from "../dsl/actions.js";
import type { Cue } from "../dsl/cues.js";
import { typedIn } from "../dsl/parts.js";
import { findCue } from "../evidence/text/match.js";
import { isBadText } from "./faults/bad-text.js";
import type { Move } from "./moves.js";
import { FIELDS, formOf } from "./sight/control.js";
import type { Sight } from "./sight/sight.js";

/** OCR seldom reads a longer or an accented value back letter for letter. */
const ECHO = /^[\w .@-]{3,30}$/;

export interface Change {
  move: Move;
  actions: readonly Action[];
  /** For an item of a menu, the screen before the menu opened. */
  before: Sight;
  /** The screen just before the last action, such as a form that is filled in. */
  last: Sight;
  after: Sight;
  /** The landmarks since the app started. A message that has never shown says more than a page that has. */
  seen: ReadonlySet<string>;
}

/** Cues that hold after a move, and did not before it. */
export function cuesOf({ move, actions, before, last, after, seen }: Change): Cue[] {
  const typed = typedIn(actions).filter((text) => ECHO.test(text));
  const isNew = (text: string): boolean => !holdsOn(before.page, text) && !holdsOn(last.page, text);
  const isTyped = (text: string): boolean => typedIn(actions).some((each) => formOf(each).includes(formOf(text)));
  const texts = after.landmarks
    .filter((text) => isNew(text) && !isTyped(text) && !isBadText(text))
    .sort((a, b) => Number(seen.has(a)) - Number(seen.has(b)));
  const { title, kind } = after.shape;
  const isOwnWindow = kind === "dialog" && after.page.windows.at(-1)?.title === title && title !== before.shape.title;
  const told = [...(isOwnWindow && /^\D+$/.test(title) ? [{ title }] : []), ...stateCues(move, before, after)];
  const read = cuesFor({ before: before.page, after: after.page, earlier: [last.page], typed });
  const echoes = typed.filter((text) => read.includes(text) && !isInField(text, after)).slice(0, 1);
  const cues = [...told, ...texts.slice(0, 2 - told.length), ...echoes];
  if (cues.length > 0 || before.layer.kind === after.layer.kind) return cues;
  // All that shows of a dialog that has closed is that it has gone.
  return read.filter((cue) => typeof cue !== "string");
}

/** The state that a control has come to. */
function stateCues({ kind, control }: Move, before: Sight, after: Sight): Cue[] {
  if (kind !== "click" || control.isRead || control.name === "") return [];
  const { role, name, key } = control;
  const [was, now] = [before, after].map(({ controls }) => controls.find((each) => each.key === key)?.checked);
  if (typeof now === "boolean" && was !== undefined && now !== was) return [{ role, name, checked: now }];
  const isChosen = role === "tab" && after.shape.tabs.includes(name) && !before.shape.tabs.includes(name);
  return isChosen && !/\d/.test(name) ? [{ role, name, selected: true }] : [];
}

function isInField(text: string, { page, controls }: Sight): boolean {
  const fields = controls.filter(({ role }) => FIELDS.includes(role));
  return [...findCue(page.lines, text)].some(({ box }) => fields.some((field) => contains(field.box, middle(box))));
}
