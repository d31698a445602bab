import { contains, middle, sharedArea, type Box } from "../../base/boxes.js";
import type { Scene } from "../../evidence/observation.js";
import { whyOutOfSight } from "../../evidence/tree/shown.js";
import { descendantsOf, type Widget } from "../../evidence/tree/tree.js";
import type { Line } from "../../evidence/types.js";

/** The part of the screen that takes input: an open menu, the top dialog, or else the window. */
export interface Layer {
  kind: "window" | "dialog" | "menu";
  title: string;
  box: Box;
  /** Whether or not they show. */
  widgets: readonly Widget[];
  lines: readonly Line[];
}

export function layerOf(scene: Scene): Layer {
  const { windows, surfaces = [], trayIcons = [], hiddenTitles = [], tree, frame } = scene;
  const window = windows.at(-1) ?? { x: 0, y: 0, width: frame.width, height: frame.height };
  const own = surfaces.findLastIndex((each) => sharedArea(each, window) >= 0.9 * window.width * window.height);
  const tips = tree?.widgets.filter(({ role, parent }) => role === "tooltip" && !parent).map(({ surface }) => surface);
  // The window manager keeps a speck of its own over all.
  const top = surfaces.findLastIndex(
    (each, at) => each.width > 2 && !tips?.includes(at) && !trayIcons.some((icon) => contains(each, middle(icon))),
  );
  const isMenu = own >= 0 && top > own;
  const surface = isMenu ? top : own;
  const onSurface = tree?.widgets.filter((widget) => widget.surface === surface) ?? [];
  // A web page, and GTK 4, draw a dialog inside the window.
  const inner = onSurface.findLast(
    (widget) => ["dialog", "alertdialog"].includes(widget.role) && widget.parent && !whyOutOfSight(scene, widget),
  );
  const box = isMenu ? surfaces[top]! : (inner?.inView ?? window);
  const isDialog = inner !== undefined || windows.length > 1 || hiddenTitles.length > 0;
  return {
    kind: isMenu ? "menu" : isDialog ? "dialog" : "window",
    title: isMenu ? "" : (inner?.name ?? windows.at(-1)?.title ?? ""),
    box,
    widgets: inner ? descendantsOf(tree!, inner) : onSurface,
    lines: scene.lines.filter((line) => contains(box, middle(line.box))),
  };
}
