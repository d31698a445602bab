import { bottom, isEmpty, onOneRow, right, sharedWidth, type Box } from "../base/boxes.js";
import type { Role } from "../dsl/widgets.js";
import type { Widget } from "../evidence/tree/tree.js";

/** As in ARIA, these are named by what is in them. */
// prettier-ignore
export const NAMED_BY_CONTENT: readonly Role[] = [
  "alert", "button", "cell", "checkbox", "columnheader", "heading", "link", "listitem", "menuitem", "menuitemcheckbox",
  "menuitemradio", "option", "radio", "row", "rowheader", "status", "text", "tooltip", "treeitem",
];
export const FIELDS: readonly Role[] = ["textbox", "searchbox", "combobox", "spinbutton", "slider", "progressbar"];
export const CHECKABLE: readonly Role[] = ["checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"];
/** A label that is taller has been stretched to the height of its row. */
const TALLEST_LABEL = 30;

/** A label or a control. */
export interface Neighbour {
  box: Box;
  /** Left out for a control, and for a label that is another's. */
  label?: string;
}

/** For a control that is linked to no label: the text next to it on its left, or else right above it. */
export function labelBeside(box: Box, neighbours: readonly Neighbour[]): string {
  const left = neighbours.filter(
    ({ box: other }) => onOneRow(other, box) && right(other) <= box.x + 2 && box.height < 4 * other.height,
  );
  const above = neighbours.filter(({ box: other }) => {
    const height = Math.min(other.height, box.height, TALLEST_LABEL);
    const gap = box.y - bottom(other);
    return sharedWidth(other, box) > 0 && Math.abs(other.x - box.x) < height && gap >= -2 && gap <= height;
  });
  const nearest = [left.sort((a, b) => right(b.box) - right(a.box))[0], above.sort((a, b) => b.box.y - a.box.y)[0]];
  return nearest.find((each) => each?.label)?.label ?? "";
}

/** A checkbox with no name takes the text right of it, and a field the one left of it or above it. */
export function nameByNeighbours(widgets: { -readonly [Key in keyof Widget]: Widget[Key] }[]): void {
  const shown = widgets.filter(({ inView }) => !isEmpty(inView));
  const controls = shown.filter(({ role }) => FIELDS.includes(role) || CHECKABLE.includes(role));
  const taken = new Set(controls.map(({ name }) => name));
  const texts = shown.filter(({ role, name }) => ["text", "cell", "rowheader"].includes(role) && name !== "");
  const neighbours: Neighbour[] = [
    ...texts.map(({ box, name }) => ({ box, label: taken.has(name) ? undefined : name })),
    ...controls.map(({ box }) => ({ box })),
  ];
  for (const control of controls.filter(({ name }) => name === "")) {
    const { box, role } = control;
    const [next] = neighbours
      .filter((other) => other.box !== box && onOneRow(other.box, box) && other.box.x >= right(box) - 2)
      .sort((a, b) => a.box.x - b.box.x);
    control.name = (CHECKABLE.includes(role) && next?.label) || labelBeside(box, neighbours);
  }
}
