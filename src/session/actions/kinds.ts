import * as z from "zod";
import type { Action } from "../../dsl/actions.js";
import { exactly } from "../../dsl/schema-parts.js";
import type { TaggedCue } from "../../evidence/cues/kinds.js";
import { joinNeeds, type Needs } from "../../evidence/needs.js";
import type { PictureNames } from "../../evidence/pictures/picture.js";
import { needsOfTarget, tagTarget } from "../../evidence/targets/kinds.js";
import { clickAction, doubleClickAction, rightClickAction } from "./click.js";
import { dragAction } from "./drag.js";
import { focusAction } from "./focus.js";
import { goToAction } from "./go-to.js";
import { holdKeyAction } from "./hold-key.js";
import { hoverAction } from "./hover.js";
import type { ActionKind, TaggedAction } from "./kind.js";
import { menuAction } from "./menu.js";
import { pasteAction } from "./paste.js";
import { pressAction } from "./press.js";
import { restartAction } from "./restart.js";
import { scrollAction } from "./scroll.js";
import { selectAction } from "./select.js";
import { setCheckedAction } from "./set-checked.js";
import { typeTextAction } from "./type-text.js";
import { waitAction } from "./wait.js";

/** Each kind of action, by its `type`. */
const ACTION_KINDS = {
  press: pressAction,
  typeText: typeTextAction,
  paste: pasteAction,
  holdKey: holdKeyAction,
  click: clickAction,
  doubleClick: doubleClickAction,
  rightClick: rightClickAction,
  setChecked: setCheckedAction,
  select: selectAction,
  menu: menuAction,
  hover: hoverAction,
  drag: dragAction,
  scroll: scrollAction,
  restart: restartAction,
  goTo: goToAction,
  wait: waitAction,
  focus: focusAction,
};

const TARGET_KEYS = ["target", "from", "to", "at"];

export function actionKindOf({ type }: TaggedAction): ActionKind<TaggedAction> {
  return ACTION_KINDS[type] as ActionKind<TaggedAction>;
}

export function tagAction(action: Action): TaggedAction {
  return mapTargets(action, tagTarget);
}

/** As the step file has it. */
export function writtenAction(action: TaggedAction): Action {
  return mapTargets(action, ({ written }) => written);
}

export function targetsOf<To>(action: Action<To>): To[] {
  return Object.entries(action).flatMap(([key, value]) => (TARGET_KEYS.includes(key) && value ? [value as To] : []));
}

function mapTargets<From, To>(action: Action<From>, change: (target: From) => To): Action<To> {
  const entries = Object.entries(action).map(([key, value]: [string, unknown]) => [
    key,
    TARGET_KEYS.includes(key) && value ? change(value as From) : value,
  ]);
  return Object.fromEntries(entries) as Action<To>;
}

export function needsOfActions(actions: readonly TaggedAction[]): Needs {
  return joinNeeds(
    actions.flatMap((action) => [actionKindOf(action).needs?.(action), ...targetsOf(action).map(needsOfTarget)]),
  );
}

/** The pictures that some actions and cues need. */
export function pictureNames(actions: readonly TaggedAction[], cues: readonly TaggedCue[]): PictureNames {
  return {
    images: [...actions.flatMap(targetsOf), ...cues].flatMap((each) => (each.kind === "image" ? [each.image] : [])),
    snapshots: cues.flatMap((cue) => (cue.kind === "snapshot" ? [cue.snapshot] : [])),
  };
}

const [first, ...others] = Object.entries(ACTION_KINDS).map(([type, { shape }]) =>
  exactly({ type: z.literal(type), ...shape }),
);

export const actionSchema = z.discriminatedUnion(
  "type",
  [first!, ...others],
  'Must be an action, such as press("enter") or typeText("text").',
) as z.ZodType<Action>;
