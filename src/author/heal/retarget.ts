import { distance } from "fastest-levenshtein";
import { bottom, contains } from "../../base/boxes.js";
import { scroll, type Action } from "../../dsl/actions.js";
import type { Point, Target } from "../../dsl/targets.js";
import type { Role } from "../../dsl/widgets.js";
import type { Scene } from "../../evidence/observation.js";
import type { TaggedTarget } from "../../evidence/targets/kinds.js";
import { squeeze } from "../../evidence/text/likeness.js";
import { isInText } from "../../evidence/text/match.js";
import { hasRole, isName } from "../../evidence/tree/find.js";
import { inkOf, shownAmong, whyOutOfSight } from "../../evidence/tree/shown.js";
import type { Widget } from "../../evidence/tree/tree.js";

const PRESSED: readonly Role[] = ["button", "link", "tab", "menuitem"];
const TICKED: readonly Role[] = ["checkbox", "radio"];
/** A step is mended to press one of a kind only if it did so before, since the replay would really do it. */
const DRASTIC = [
  /\b(?:delete|remove|erase|discard|reset|clear)\b/i,
  /\b(?:pay|buy|purchase)\b/i,
  /\b(?:send|publish)\b/i,
  /\b(?:sign|log) ?out\b/i,
  /\b(?:cancel|not?|don['’]t)\b/i,
];

/** The step's screen when it last passed. */
export interface Earlier {
  lines: readonly string[];
  /** Where its pointer acted. */
  points: readonly Point[];
}

export interface Retargeting {
  scene: Scene;
  /** The names of the step's other targets, which this one cannot have become. */
  others: readonly string[];
  earlier?: Earlier;
}

export interface Retargeted {
  target: Target;
  /** What brings it into view. */
  first?: Action;
}

export function nameOfTarget(target: TaggedTarget): string | undefined {
  const name = target.text ?? ("name" in target ? target.name : undefined);
  return typeof name === "string" ? name : undefined;
}

/** What a target that is not found has become, if the tree leaves no doubt of that. */
export function retarget(target: TaggedTarget, type: Action["type"], given: Retargeting): Retargeted | undefined {
  const name = nameOfTarget(target);
  const { tree } = given.scene;
  if (name === undefined || !tree || tree.gap || target.offset) return undefined;
  const roles = rolesOf(target, type);
  const controls = tree.widgets.filter((widget) => widget.name !== "" && roles.some((role) => hasRole(widget, role)));
  const namesakes = controls.filter((widget) => isName(widget.name, name));
  if (namesakes.length > 0) return namesakes.length === 1 ? moved(target, namesakes[0]!, given.scene) : undefined;

  const fits = (widget: Widget): boolean =>
    widget.enabled &&
    (!target.role || hasRole(widget, target.role)) &&
    !given.others.some((other) => isName(widget.name, other)) &&
    DRASTIC.every((kind) => !kind.test(widget.name) || kind.test(name));
  const found = renamed(name, shownAmong(given.scene, tree, controls.filter(fits)), given);
  return found && { target: withName(target, found, given.scene) };
}

function rolesOf({ kind, role }: TaggedTarget, type: Action["type"]): readonly Role[] {
  if (type === "setChecked") return TICKED;
  if (type === "select" || kind === "field") return ["field"];
  return !role ? [...PRESSED, ...TICKED] : PRESSED.includes(role) ? PRESSED : [role];
}

/** The one control of that name is elsewhere, or has another role. */
function moved(target: TaggedTarget, widget: Widget, scene: Scene): Retargeted | undefined {
  // Its row has gone, and the control that is left is another's.
  if (target.near !== undefined || target.nth !== undefined || !widget.enabled) return undefined;
  const { role, name, box } = widget;
  if (shownAmong(scene, scene.tree!, [widget]).length > 0) return { target: { role, name } };
  const way = box.y >= bottom(scene.main ?? box) ? "down" : bottom(box) <= 0 ? "up" : undefined;
  if (!way || whyOutOfSight(scene, widget) !== "it is scrolled out of view") return undefined;
  return { target: target.written, first: scroll(way, { until: name }) };
}

function renamed(name: string, controls: readonly Widget[], { scene, earlier }: Retargeting): Widget | undefined {
  const onlyOf = (some: readonly Widget[]): Widget | undefined =>
    new Set(some.map((widget) => squeeze(widget.name))).size === 1 ? some[0] : undefined;
  const wasThere = (text: string): boolean => earlier!.lines.some((line) => isInText(line, text));
  if (!earlier || !wasThere(name)) return onlyOf(controls.filter((widget) => isAlike(widget.name, name)));
  // A control that was there beside the old one has not taken its place.
  const fresh = controls.filter((widget) => !wasThere(widget.name));
  const inPlace = fresh.filter(({ inView }) => earlier.points.some((point) => contains(inView, point)));
  const lettered = fresh.filter((widget) => widget.value !== undefined || inkOf(scene, scene.tree!, widget));
  return onlyOf(lettered) ?? onlyOf(lettered.filter((widget) => isAlike(widget.name, name))) ?? onlyOf(inPlace);
}

/** One has the other in it, or is a letter or two from it. A number makes it another thing. */
function isAlike(a: string, b: string): boolean {
  const [one, other] = [a, b].map(squeeze) as [string, string];
  if (one.replaceAll(/\D/g, "") !== other.replaceAll(/\D/g, "")) return false;
  return isInText(a, b) || isInText(b, a) || distance(one, other) <= Math.min(2, Math.floor(one.length / 5));
}

/** As it was written, with the new name. An icon has no text, and goes by its role. */
function withName(target: TaggedTarget, widget: Widget, scene: Scene): Target {
  const { written, kind } = target;
  const isDrawn = kind === "field" || inkOf(scene, scene.tree!, widget) !== undefined;
  if (kind === "widget" || !isDrawn) {
    const { near, nth, in: within } = target;
    return { role: kind === "widget" ? target.role : widget.role, name: widget.name, near, nth, in: within };
  }
  return typeof written === "string" ? widget.name : { ...written, [kind]: widget.name };
}
