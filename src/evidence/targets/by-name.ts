import type { Box } from "../../base/boxes.js";
import type { Role } from "../../dsl/widgets.js";
import type { Scene } from "../observation.js";
import { widgetsNamed } from "../tree/find.js";
import type { Worded } from "./kind.js";
import { placesOfWidgets, widgetAt } from "./widget.js";

/**
 * The places of a target that is found by its text, with the tree's help where it was read. A widget that has the text
 * as its name stands in for one that cannot be read, such as an icon. `roles` are those that the target may mean.
 */
export function withNamed(scene: Scene, target: Worded<string>, roles: readonly Role[], read: Box[]): Box[] {
  const { tree } = scene;
  const { role, text: name, nth } = target;
  if (!tree || (read.length > 0 && (!role || nth !== undefined))) return read;
  const fitting = read.filter((place) => widgetAt(scene, place, role!));
  const widgets = new Set((role ? [role] : roles).flatMap((each) => widgetsNamed(tree, { role: each, name })));
  const named = placesOfWidgets(scene, tree, [...widgets], name);
  // "close" is in "close all", but an icon that is called just that comes first.
  const isWhole = fitting.some((place) => widgets.has(widgetAt(scene, place, role!)!));
  if (fitting.length > 0 && (isWhole || named.length === 0)) return fitting;
  if (named.length > 0) return named;
  return read.length > 0 || !role ? read : withNamed(scene, { ...target, role: undefined }, roles, read);
}
