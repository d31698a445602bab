import type { Box } from "../../base/boxes.js";
import type { Role, WidgetName } from "../../dsl/widgets.js";

/** A widget as the app tells of it. Whether it shows is for the pixels to say: see `shown.ts`. */
export interface Widget {
  readonly role: Role;
  /** A role that its toolkit does not tell from that one, such as a radio button's from a checkbox's in GTK 4. */
  readonly otherRole?: Role;
  readonly name: string;
  /** The text in it, which need not be its name. */
  readonly content?: string;
  readonly box: Box;
  /** The part of the box that is inside its window and each pane that scrolls it. */
  readonly inView: Box;
  /** The index of the observation's surface that it is drawn on. */
  readonly surface: number;
  readonly parent?: Widget;
  readonly enabled: boolean;
  readonly focused: boolean;
  /** Each of these is left out for a widget that can have no such state. */
  readonly checked?: boolean | "mixed";
  readonly selected?: boolean;
  readonly expanded?: boolean;
  readonly value?: string;
  /** The value of a slider, a spin button or a progress bar, whatever its text. */
  readonly number?: number;
  /** In a browser: where a link leads, or where a document is. */
  readonly url?: string;
  /** It masks its text, which is never read. */
  readonly isPassword?: boolean;
  /** It is a window that holds what its toolkit calls a file chooser. */
  readonly isFileChooser?: boolean;
}

/** What the app's accessibility tree holds of its windows on the screen. */
export interface Tree {
  /** In the tree's own order, each after its parent. */
  readonly widgets: readonly Widget[];
  /** Why some widgets, or all, may be missing from it. It is a clause, to follow "since". */
  readonly gap?: string;
  /** It has a modal dialog, and nothing of the page that shows behind that. */
  readonly isOnlyDialog?: boolean;
}

export interface TreeRequest {
  /** A spreadsheet has too many cells on the screen to read them unasked. These are wanted, such as "B2". */
  readonly cells: readonly string[] | "all";
  /** If given, only these widgets, and those whose pixels have changed, must be asked about again. */
  readonly sought?: readonly WidgetName[];
}

export function noTree(gap: string): Tree {
  return { widgets: [], gap };
}

export function isInside(widget: Widget, container: Widget): boolean {
  return widget.parent !== undefined && (widget.parent === container || isInside(widget.parent, container));
}

export function descendantsOf({ widgets }: Tree, container: Widget): Widget[] {
  const start = widgets.indexOf(container) + 1;
  let end = start;
  while (end < widgets.length && isInside(widgets[end]!, container)) end++;
  return widgets.slice(start, end);
}
