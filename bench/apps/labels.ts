import { areaOf, grown, sharedArea, type Box } from "../../src/base/boxes.js";
import type { Role } from "../../src/dsl/widgets.js";
import { clip, colourAt, contrast } from "../../src/evidence/pixels.js";
import type { Frame } from "../../src/evidence/types.js";
import type { StoredScreen, StoredWidget } from "./collect.js";

/** A text that shows, and the box of its widget. */
export interface Label {
  text: string;
  box: Box;
}

// prettier-ignore
const DRAWS_NAME: readonly Role[] = [
  "text", "menuitem", "menuitemcheckbox", "menuitemradio", "tab", "checkbox", "radio", "button", "columnheader", "cell",
  "listitem", "treeitem", "option", "link", "heading",
];
const DRAWS_VALUE: readonly Role[] = ["textbox", "spinbutton", "combobox"];
const CONTROLS: readonly Role[] = ["button", "checkbox", "radio"];
const LONGEST = 70;
/** What the English model reads. */
const READABLE = /^[ -~À-ÿ…–—‘’“”×÷−°©€£]+$/;

/**
 * The texts that the tree says are drawn. A name is left out if it cannot be on the screen whole: that of an icon, or
 * one that is cut short or covered. No reader has a say in that.
 */
export function labelsOf({ widgets, surfaces, em }: StoredScreen, frame: Frame): Label[] {
  return widgets.flatMap((widget) => {
    const { box, inView, surface } = widget;
    const isWhole = areaOf(clip(inView, frame)) === areaOf(box);
    if (!isWhole || surfaces.slice(surface + 1).some((other) => sharedArea(other, box) > 0)) return [];
    return textsIn(widget)
      .filter((text) => READABLE.test(text) && text.length <= LONGEST && mayShow(widget, text, em, frame))
      .map((text) => ({ text, box }));
  });
}

/** All that may be drawn, for a near miss to avoid. */
export function textsOf({ widgets }: StoredScreen): string[] {
  return widgets.flatMap(({ name, value = "" }) => [name, value]);
}

/** A cell with a title over a description has two phrases. */
function textsIn(widget: StoredWidget): string[] {
  const parts = widget.role === "cell" && widget.value ? widget.value.split(/\n+/) : [widget.value];
  return parts.map((value) => textOf({ ...widget, value }));
}

function textOf({ role, name, value = "", content, inside }: StoredWidget): string {
  if (DRAWS_VALUE.includes(role)) return value.includes("\n") ? "" : value.trim();
  // A toolbar's controls are mostly icons.
  if (!DRAWS_NAME.includes(role) || (CONTROLS.includes(role) && inside === "toolbar")) return "";
  // LibreOffice gives the button of a combobox the name of the label beside it.
  if (role === "button" && name.endsWith(":")) return "";
  // GTK names a cell by its icon and by its text, which are often the same.
  const text = (role === "cell" ? ((value || content) ?? name) : name).replace(/^(.+) +\1$/, "$1");
  // GTK 4 keeps the mark of a shortcut in a name.
  return text
    .replace(/(?<![A-Za-z\d]{2})_(?=\p{L})/u, "")
    .replaceAll(/\s+/g, " ")
    .trim();
}

/** In ems. */
const LEAST_WIDTHS = { narrow: 0.22, other: 0.5 };

function mayShow({ role, box }: StoredWidget, text: string, em: number, frame: Frame): boolean {
  const narrow = text.replaceAll(/[^ .,:;!'()fijlrtI]/g, "").length;
  const least = em * (LEAST_WIDTHS.narrow * narrow + LEAST_WIDTHS.other * (text.length - narrow));
  const isIcon = CONTROLS.includes(role) && text.length > 3 && box.width < 1.5 * box.height;
  if (isIcon || box.width < least || box.height < 0.8 * em) return false;
  return inkedColumns(frame, grown(box, role === "text" ? 0 : -Math.round(em / 5))) >= 0.55 * least;
}

/** The columns of a box in which some pixel stands out from the one above it. */
function inkedColumns(frame: Frame, { x, y, width, height }: Box): number {
  let count = 0;
  for (let column = x; column < x + width; column++) {
    let row = y + 1;
    while (row < y + height && contrast(colourAt(frame, column, row), colourAt(frame, column, row - 1)) < 12) row++;
    if (row < y + height) count++;
  }
  return count;
}
