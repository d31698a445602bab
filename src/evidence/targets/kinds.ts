import type * as z from "zod";
import type { Box } from "../../base/boxes.js";
import { atOnce } from "../../base/slices.js";
import { byForm } from "../../dsl/schema-parts.js";
import type { Choosing, Target } from "../../dsl/targets.js";
import type { TextCue } from "../../dsl/text.js";
import type { Role } from "../../dsl/widgets.js";
import { TREE, joinNeeds, type Needs } from "../needs.js";
import type { Scene } from "../observation.js";
import { needsOfContainer } from "../tree/containers.js";
import { checkableTarget } from "./checkable.js";
import { fieldTarget } from "./field.js";
import { imageTarget } from "./image.js";
import type { TargetKind } from "./kind.js";
import { labelTarget } from "./label.js";
import { menuItemTarget } from "./menu-item.js";
import { pointTarget } from "./point.js";
import { textTarget } from "./text.js";
import { trayTarget } from "./tray.js";
import { widgetTarget } from "./widget.js";

/** Each kind of target. A written value is of the first kind that it is meant as, so `text` comes last. */
const TARGET_KINDS = {
  point: pointTarget,
  image: imageTarget,
  label: labelTarget,
  menuItem: menuItemTarget,
  field: fieldTarget,
  widget: widgetTarget,
  tray: trayTarget,
  checkable: checkableTarget,
  text: textTarget,
};

type Subject = ReturnType<(typeof TARGET_KINDS)[keyof typeof TARGET_KINDS]["tag"]>;

/** A target once it is loaded. */
export type TaggedTarget = Subject &
  Choosing & {
    /** For one that is found by its text. */
    text?: TextCue;
    role?: Role;
    /** It is clicked even if it stays disabled. */
    mayBeDisabled?: boolean;
    /** As the step file has it, for the log, a lockfile and the writers of step files. */
    written: Target;
  };

const KINDS = Object.values(TARGET_KINDS) as TargetKind<unknown, Subject>[];

export function targetKindOf({ kind }: Subject): TargetKind<unknown, Subject> {
  return TARGET_KINDS[kind];
}

export function tagTarget(written: Target): TaggedTarget {
  return { ...KINDS.find((kind) => kind.isMeant(written))!.tag(written), written };
}

export function needsOfTarget(target: TaggedTarget): Needs {
  return joinNeeds([targetKindOf(target).needs?.(target), target.role && TREE, needsOfContainer(target.in)]);
}

/** Every place that a target may mean, found without a pause. */
export function placesOf(scene: Scene, target: TaggedTarget): Box[] {
  const found = targetKindOf(target).find(target, { scene });
  return Array.isArray(found) ? found : atOnce(found);
}

export const targetSchema = byForm((value) => KINDS.find((kind) => kind.isMeant(value))!.schema) as z.ZodType<Target>;
