import { STATES } from "../../dsl/widgets.js";
import type { Scene } from "../observation.js";
import { shortened, wordsFor } from "./describe.js";
import { ITEMS } from "./find.js";
import { inkOf, shownAmong, valueOf } from "./shown.js";
import type { Tree, Widget } from "./tree.js";

const MOST_LINES = 200;
const LONGEST_TEXT = 80;

/** The widgets that show, one to a line and indented. `mask` removes secrets, and is given each text whole. */
export function outlineOf(scene: Scene, tree: Tree, mask: (text: string) => string, mostLines = MOST_LINES): string[] {
  const told = new Set(shownAmong(scene, tree, tree.widgets.filter(isWorthTelling)));
  const depthOf = ({ parent }: Widget): number => (parent ? depthOf(parent) + Number(told.has(parent)) : 0);
  const lines = [...told].slice(0, mostLines).map((widget) => {
    const { role, name, number, isPassword } = widget;
    const value = valueOf(scene, widget);
    // A text that is not on the screen stays out of the log, in case a field masks it in some way of its own.
    const isValueShown = value && value !== name && (role !== "textbox" || inkOf(scene, tree, widget));
    const states = [
      ...wordsFor(
        Object.fromEntries(STATES.flatMap((state) => (isNotable(widget, state) ? [[state, widget[state]]] : []))),
      ),
      ...(widget.checked === "mixed" ? ["partly checked"] : []),
      ...(isPassword ? ["masked"] : []),
    ];
    return [
      "  ".repeat(depthOf(widget)) + role,
      name && clipped(mask(name)),
      isValueShown && `= ${value === String(number) ? value : clipped(mask(value))}`,
      states.length > 0 && `(${states.join(", ")})`,
    ]
      .filter(Boolean)
      .join(" ");
  });
  return told.size > mostLines ? [...lines, `… and ${told.size - mostLines} more`] : lines;
}

function clipped(text: string): string {
  const letters = [...text];
  return shortened(letters.length > LONGEST_TEXT ? `${letters.slice(0, LONGEST_TEXT).join("")}…` : text);
}

function isWorthTelling({ role, name, value, parent }: Widget): boolean {
  if (role === "scrollbar") return false;
  if (["text", "cell"].includes(role) && parent && ITEMS.includes(parent.role))
    return Boolean(value ?? name) && name !== parent.name;
  return name !== "" || !["text", "img", "group", "cell", "row", "status", "toolbar"].includes(role);
}

/** A state that is the usual one is left out. */
function isNotable(widget: Widget, state: (typeof STATES)[number]): boolean {
  if (state === "checked" || state === "expanded") return typeof widget[state] === "boolean";
  return state === "enabled" ? !widget.enabled : Boolean(widget[state]);
}
