import { landmarks } from "../../author/cues.js";
import { holdsOn, pageOf, type Page } from "../../author/page.js";
import { isInText } from "../../evidence/text/match.js";
import { ITEMS } from "../../evidence/tree/find.js";
import { whyOutOfSight } from "../../evidence/tree/shown.js";
import type { Widget } from "../../evidence/tree/tree.js";
import type { View } from "../../evidence/view.js";
import { formOf, keyOf, type Control } from "./control.js";
import { layerOf, type Layer } from "./layer.js";
import type { Shape } from "./shape.js";
import { textControls } from "./text-controls.js";
import { ancestorsOf, treeControls } from "./tree-controls.js";

/** A text that is short, and has no number that may change. */
const WHOLE_CUE = /^[\p{L} ,'?!-]{1,60}$/u;

/** What the explorer makes of one view. Only the latest few are kept, since each holds a frame. */
export interface Sight {
  view: View;
  layer: Layer;
  /** The text of the whole screen. */
  page: Page;
  /** One for each key. None has a secret in its name. */
  controls: Control[];
  /** The texts that would make good cues, the best first. */
  landmarks: string[];
  shape: Shape;
}

export function sightOf(view: View, mask: (text: string) => string): Sight {
  const page = pageOf(view);
  const scene = { ...view.scene, lines: page.lines };
  const layer = layerOf(scene);
  const told = layer.widgets.length > 0 ? treeControls(scene, layer) : [];
  const all = told.length > 0 || layer.widgets.some(({ role }) => role === "text") ? told : textControls(scene, layer);
  // Those with no name differ only in their order.
  for (const [at, control] of all.filter(({ key, role }) => key === keyOf(role, "")).entries()) control.key += `#${at}`;
  const controls = all.filter(
    ({ key, name }, at) => mask(name) === name && all.findIndex((each) => each.key === key) === at,
  );

  const shown = layer.widgets.filter((widget) => !whyOutOfSight(scene, widget));
  // A web page that has been scrolled is still the same page.
  const present = scene.tree?.widgets[0]?.url === undefined ? shown : layer.widgets;
  const read = landmarks({ ...page, lines: layer.lines });
  const tabs = present.filter(({ role, selected }) => role === "tab" && selected).map(({ name }) => mask(name));
  const own = controls.filter(({ isChrome, isItem, role }) => !isChrome && role !== "text" && !isItem);
  const labels = told.length > 0 ? present.filter(isLabel) : controls.filter(({ role }) => role === "text");
  const shape: Shape = {
    kind: layer.kind,
    title: mask(layer.title),
    heading: mask(present.find(({ role }) => role === "heading")?.name ?? ""),
    tabs,
    parts: (layer.kind === "menu" ? controls : own).map(({ key }) => key),
    labels: [...new Set(labels.map(({ name }) => formOf(mask(name))))],
    keys: new Set(controls.filter(({ enabled }) => enabled).map(({ key }) => key)),
  };
  return { view, layer, page, controls, landmarks: told.length > 0 ? toldLandmarks(read, shown, page) : read, shape };
}

/** What was read and the tree bears out. Then the tree's other labels, which may have been read as part of a line. */
function toldLandmarks(read: readonly string[], shown: readonly Widget[], page: Page): string[] {
  const nameOf = ({ name }: Widget): string => name.replace(/[.:…]+$/, "");
  const isWhole = (name: string): boolean => WHOLE_CUE.test(name) && holdsOn(page, name);
  const borneOut = read.flatMap((text) => {
    const widget = shown.find(({ name }) => isInText(name, text));
    return widget ? [isWhole(nameOf(widget)) ? nameOf(widget) : text] : [];
  });
  const others = shown
    .filter(isLabel)
    .map(nameOf)
    .filter((name) => name.includes(" ") && !borneOut.includes(name));
  return [...new Set([...borneOut, ...others.filter(isWhole)])];
}

function isLabel(widget: Widget): boolean {
  const isInItem = ancestorsOf(widget).some(({ role }) => ITEMS.includes(role));
  return ["text", "heading"].includes(widget.role) && /\p{L}{2}/u.test(widget.name) && !isInItem;
}
