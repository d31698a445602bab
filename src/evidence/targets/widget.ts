import { contains, middle, type Box } from "../../base/boxes.js";
import { choosing, exactly, hasKey, widgetName } from "../../dsl/schema-parts.js";
import type { WidgetTarget } from "../../dsl/targets.js";
import type { Role } from "../../dsl/widgets.js";
import type { Scene } from "../observation.js";
import { whyNoneShows } from "../tree/describe.js";
import { cellsOf, hasRole, isName, nameOfWidget, needsOfWidget, widgetsNamed } from "../tree/find.js";
import { inkOf, isOnWidget, shownAmong } from "../tree/shown.js";
import type { Tree, Widget } from "../tree/tree.js";
import type { TargetKind } from "./kind.js";

/** Only their mark and label take a click, and their box can be as wide as the form. */
const TICKED: readonly Role[] = ["checkbox", "radio"];
const LABELLED: readonly Role[] = [...TICKED, "row", "listitem", "option", "treeitem", "link", "text", "tab"];

/** A widget of the app's tree. */
export const widgetTarget: TargetKind<WidgetTarget, WidgetTarget & { kind: "widget" }> = {
  isMeant: (value) => hasKey(value, "role"),
  schema: exactly({ ...widgetName, ...choosing }),
  tag: (written) => ({ kind: "widget", ...written }),
  nameOf: (target) => `The ${nameOfWidget(target)}`,
  needs: needsOfWidget,

  find(target, { scene }) {
    const { tree } = scene;
    return tree ? placesOfWidgets(scene, tree, widgetsNamed(tree, target), target.name) : [];
  },

  whyNotFound(target, scene) {
    const { tree } = scene;
    const isUnknown = tree!.gap && widgetsNamed(tree!, target).length === 0;
    return isUnknown
      ? `The ${nameOfWidget(target)} cannot be found, since ${tree!.gap}.`
      : whyNoneShows(scene, tree!, target);
  },
};

/** Where to point for each of these widgets that shows, in reading order. */
export function placesOfWidgets(
  scene: Scene,
  tree: Tree,
  widgets: readonly Widget[],
  name?: WidgetTarget["name"],
): Box[] {
  const places = shownAmong(scene, tree, widgets).map((widget) => placeOf(scene, tree, widget, name));
  return places.sort((a, b) => (Math.abs(a.y - b.y) < Math.min(a.height, b.height) / 2 ? a.x - b.x : a.y - b.y));
}

function placeOf(scene: Scene, tree: Tree, widget: Widget, name: WidgetTarget["name"]): Box {
  const { role, inView } = widget;
  // A spin button has its arrows at the end.
  if (role === "spinbutton") return { ...inView, width: Math.ceil(inView.width / 2) };
  if (!LABELLED.includes(role)) return inView;
  const cell = cellsOf(tree, widget).find((each) => name !== undefined && isName(each.value ?? each.name, name));
  const mark = TICKED.includes(role) ? { ...inView, width: Math.min(inView.width, inView.height) } : undefined;
  const ink = inkOf(scene, tree, cell ?? widget);
  return ink && contains(inView, middle(ink)) ? ink : (mark ?? (cell ?? widget).inView);
}

/** The innermost widget with this role that a place is in. */
export function widgetAt(scene: Scene, place: Box, isMeant: Role | ((widget: Widget) => boolean)): Widget | undefined {
  return scene.tree?.widgets.findLast(
    (widget) =>
      isOnWidget(scene, place, widget) && (typeof isMeant === "string" ? hasRole(widget, isMeant) : isMeant(widget)),
  );
}
