import { bottom, contains, middle, right, type Box } from "../base/boxes.js";
import type { Point, Target, WidgetTarget, WordedTarget } from "../dsl/targets.js";
import type { Role } from "../dsl/widgets.js";
import { isInTitleBar, type Scene } from "../evidence/observation.js";
import { choosePlace } from "../evidence/targets/choose-place.js";
import { fieldOf, type Field } from "../evidence/targets/fields.js";
import { placesOf, tagTarget } from "../evidence/targets/kinds.js";
import { anchorOf } from "../evidence/targets/near.js";
import { Patches } from "../evidence/targets/patches.js";
import { widgetAt } from "../evidence/targets/widget.js";
import type { Widget } from "../evidence/tree/tree.js";
import { isSure, lasting, textOf, textsOf, type Page, type Text } from "./page.js";

const MOST_WORDS = 5;
/** How many of the nearest texts are tried, as the one that a target is `near` or offset from. */
const NEIGHBOURS = 12;
/** An icon, arrow or check box is within this many pixels of a click that was meant for it. */
const CLEAR_PIXELS = 6;
/** In heights of its label. */
const TALLEST_ENTRY = 4;
/** It makes no difference where in one of these a click lands, as it does in a slider or a list. */
// prettier-ignore
const CLICKED_ANYWHERE: readonly Role[] = [
  "button", "checkbox", "radio", "switch", "link", "tab", "combobox", "menuitem", "menuitemcheckbox", "menuitemradio",
];

/** Names a point by the text at or near it, so that it is found again wherever the window is. */
export function targetAt(scene: Scene, page: Page, point: Point): Target {
  const texts = textsOf(page)
    .filter(({ box }) => windowAt(scene, middle(box)) === windowAt(scene, point) || distance(box, point) < 60)
    .sort((a, b) => distance(a.box, point) - distance(b.box, point));
  const anchors = texts.flatMap((text) => (isInTitleBar(scene, text.box) ? [] : (lasting(text, MOST_WORDS) ?? [])));
  const single = (targets: WordedTarget[], box: Box): WordedTarget | undefined =>
    singledOut(scene, targets, box, anchors);
  const fields = fieldsOn(scene, anchors).filter((field) => contains(field.box, point) && isEntry(field, texts, point));
  // Whatever is above a field may be taken for its label, so a label beside it comes first.
  fields.sort((a, b) => Number(isBeside(b.box, b.labelBox)) - Number(isBeside(a.box, a.labelBox)));
  const asField = (signs: Field["sign"][]): WordedTarget | undefined =>
    fields.flatMap(({ sign, box, label }) => (signs.includes(sign) && single([{ field: label }], box)) || [])[0];
  const asText = (text: Text | undefined): Target | undefined => {
    const part = text && partAt(text, point);
    const target = part && single([{ text: part.text }, { label: part.text }], part.box);
    return target && Object.keys(target).join() === "text" ? part.text : target;
  };
  return (
    asField(["label"]) ??
    asText(texts.find(({ box }) => isOn(box, point))) ??
    asText(alone(texts.filter(({ box }) => sharesGround(scene, box, point)))) ??
    asField(["hint", "rule", "centred hint"]) ??
    asWidget(scene, anchors, point) ??
    offsetFrom(scene, anchors, point) ??
    (scene.main ? { x: point.x - scene.main.x, y: point.y - scene.main.y, relativeTo: "window" } : point)
  );
}

/** For an icon, a checkbox's mark and the like, where the tree has been read. */
function asWidget(scene: Scene, anchors: Text[], point: Point): Target | undefined {
  const isMeant = ({ role, name, box }: Widget): boolean =>
    name !== "" && (CLICKED_ANYWHERE.includes(role) || (role === "textbox" && box.height < TALLEST_ENTRY * 15));
  const widget = widgetAt(scene, { ...point, width: 1, height: 1 }, isMeant);
  return widget && singledOut(scene, [{ role: widget.role, name: widget.name }], widget.inView, anchors);
}

/** The fields that these texts are the labels or hints of. */
export function fieldsOn(scene: Scene, texts: readonly Text[]): (Field & { label: string; labelBox: Box })[] {
  return texts.flatMap(({ text, box }) => {
    const field = fieldOf(scene, box);
    return field ? [{ ...field, label: text, labelBox: box }] : [];
  });
}

/** A field is clicked in its middle. A list or pane under a heading looks like one, but there the very point matters. */
function isEntry({ box, labelBox }: Field & { labelBox: Box }, texts: readonly Text[], point: Point): boolean {
  const inside = texts.filter((text) => contains(box, middle(text.box)));
  if (box.height > TALLEST_ENTRY * Math.max(labelBox.height, 12) || inside.length > 1) return false;
  return isBeside(box, labelBox) || !inside.some((text) => isOn(text.box, point));
}

/** The simplest of these targets that a run would find at `box`, and nowhere else. */
function singledOut<Named extends WordedTarget | WidgetTarget>(
  scene: Scene,
  targets: Named[],
  box: Box,
  anchors: Text[],
): Named | undefined {
  const others = anchors.filter(({ text }) => text !== tagTarget(targets[0]!).text).slice(0, NEIGHBOURS);
  // What is on the same row names a list's row, wherever that row comes to be.
  const byRow = others.toSorted((a, b) => Number(!isBeside(a.box, box)) - Number(!isBeside(b.box, box)));
  const last = targets.at(-1)!;
  return [
    ...targets,
    ...byRow.map(({ text }) => ({ ...targets[0]!, near: text })),
    ...placesOf(scene, tagTarget(last)).map((_, at) => ({ ...last, nth: at + 1 })),
  ].find((target) => leadsTo(scene, target, box));
}

function leadsTo(scene: Scene, written: Target, box: Box): boolean {
  const target = tagTarget(written);
  const place = choosePlace({ name: "", places: placesOf(scene, target) }, anchorOf(scene, target), target.nth);
  return typeof place !== "string" && contains(box, middle(place));
}

function offsetFrom(scene: Scene, anchors: Text[], point: Point): Target | undefined {
  for (const { text, box } of anchors.slice(0, NEIGHBOURS)) {
    const target = singledOut<WordedTarget>(scene, [{ text }, { label: text }], box, anchors);
    if (!target || target.nth) continue;
    const { x, y } = middle(box);
    return { ...target, offset: { x: point.x - x, y: point.y - y } };
  }
  return undefined;
}

/** A number beside a label, such as a count, may differ in another run. One that was itself clicked is the target. */
function partAt(text: Text, point: Point): Text | undefined {
  const { words } = text;
  const at = words.indexOf(words.toSorted((a, b) => distance(a.box, point) - distance(b.box, point))[0]!);
  const around = words.length > MOST_WORDS ? textOf(words.slice(Math.max(0, at - 1), at + 2)) : text;
  return lasting(around, MOST_WORDS) ?? (around.words.every(isSure) ? around : undefined);
}

function isOn(box: Box, { x, y }: Point): boolean {
  return x >= box.x - 3 && x <= right(box) + 3 && y >= box.y - box.height / 2 && y <= bottom(box) + box.height / 2;
}

/** The point is on the bare part of a button, tab or row that the text is on. */
function sharesGround({ frame }: Scene, text: Box, { x, y }: Point): boolean {
  const patches = Patches.of(frame);
  const patch = patches.at(x, y);
  if (!patch || patch.height > 4 * text.height || !contains(patch, middle(text))) return false;
  return [-CLEAR_PIXELS, -3, 3, CLEAR_PIXELS].every(
    (off) => patches.at(x + off, y) === patch || !contains(patch, { x: x + off, y }),
  );
}

function alone<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

function isBeside(a: Box, b: Box): boolean {
  return Math.abs(middle(a).y - middle(b).y) < Math.max(a.height, b.height);
}

function windowAt({ windows }: Scene, point: Point): Box | undefined {
  return windows.findLast((window) => contains(window, point));
}

function distance(box: Box, { x, y }: Point): number {
  return Math.hypot(Math.max(0, box.x - x, x - right(box)), 2 * Math.max(0, box.y - y, y - bottom(box)));
}
