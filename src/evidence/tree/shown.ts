import {
  areaOf,
  bottom,
  contains,
  grown,
  isEmpty,
  middle,
  right,
  sharedArea,
  union,
  type Box,
} from "../../base/boxes.js";
import type { Role } from "../../dsl/widgets.js";
import type { Scene } from "../observation.js";
import { colourAt, contrast, isFlat } from "../pixels.js";
import { likeness, squeeze } from "../text/likeness.js";
import type { Word } from "../types.js";
import { nameOfWidget } from "./find.js";
import { descendantsOf, isInside, type Tree, type Widget } from "./tree.js";

/** They hold other widgets, and may draw nothing of their own. */
// prettier-ignore
const CONTAINERS: readonly Role[] = [
  "window", "dialog", "document", "group", "list", "table", "tree", "tablist", "toolbar", "menubar", "menu", "status",
];
const FIELDS: readonly Role[] = ["textbox", "combobox", "spinbutton", "progressbar"];
/** A widget that is larger than this shows if this much of it does. */
const ENOUGH_PIXELS = 40;
/** GTK 4 leaves a widget's padding and border out of its box. */
export const PADDING_PIXELS = 12;
/** A word that is read with less confidence may be an icon. */
const LEGIBLE = 80;
/** A word that is this like a widget's text is that text, misread or cut short. */
const OWN_LIKENESS = 0.6;
/** They show their name, or else an icon. */
const LABELS: readonly Role[] = ["text", "menuitem", "tab"];
/** Across the side of a letter. Disabled text has more, and the grain of a wallpaper seldom has. */
const STROKE_CONTRAST = 24;
/** The two ends of an icon that is a thin bar. */
const LEAST_STROKE_PIXELS = 4;

/** Pixels have the last word. For a widget that does not show, gives a clause that says why. */
export function whyHidden(scene: Scene, tree: Tree, widget: Widget): string | undefined {
  const outOfSight = whyOutOfSight(scene, widget);
  if (outOfSight || CONTAINERS.includes(widget.role)) return outOfSight;
  const { own, foreign } = wordsIn(scene, tree, widget);
  if (own.length > 0) return undefined;
  const cover = tree.widgets.slice(tree.widgets.indexOf(widget) + 1).find((other) => liesOver(scene, other, widget));
  if (cover) return `it is covered by the ${nameOfWidget(cover)}`;
  if (foreign.some((word) => cannotBeOwn(scene, widget, word) || isAnothers(tree, widget, word)))
    return `it is covered by "${lineAround(scene, foreign[0]!)}"`;
  return isUndrawn(scene, widget) || lacksLetters(scene, widget) ? "nothing of it is drawn" : undefined;
}

/** The same, as far as can be told without the screen's text. */
export function whyOutOfSight({ surfaces = [] }: Pick<Scene, "surfaces">, widget: Widget): string | undefined {
  const { box, inView, surface, role } = widget;
  if (box.width <= 2 || box.height <= 2) return "it has no size";
  const isCut = (["width", "height"] as const).some((side) => inView[side] < Math.min(ENOUGH_PIXELS, box[side] / 2));
  if (isCut) return "it is scrolled out of view";
  const covered =
    Math.max(0, ...surfaces.slice(surface + 1).map((other) => sharedArea(other, inView))) / areaOf(inView);
  const isLarge = CONTAINERS.includes(role) || Math.min(inView.width, inView.height) > 2 * ENOUGH_PIXELS;
  return surface >= 0 && covered > (isLarge ? 0.95 : 0.5) ? "another window or a menu covers it" : undefined;
}

/** Whether the middle of a place is on a widget, and not on a window or a menu that lies over it. */
export function isOnWidget(
  { surfaces = [] }: Pick<Scene, "surfaces">,
  place: Box,
  { inView, surface }: Widget,
): boolean {
  const point = middle(place);
  return (
    contains(inView, point) && (surface < 0 || surface === surfaces.findLastIndex((each) => contains(each, point)))
  );
}

export function shownAmong(scene: Scene, tree: Tree, widgets: readonly Widget[]): Widget[] {
  return widgets.filter((widget) => !whyHidden(scene, tree, widget));
}

/** Where a widget's own text was read, if it was. */
export function inkOf(scene: Scene, tree: Tree, widget: Widget): Box | undefined {
  const { own } = wordsIn(scene, tree, widget);
  const line = scene.lines.find(({ words }) => words.includes(own[0]!));
  return (
    line &&
    own
      .filter((word) => line.words.includes(word))
      .map(({ box }) => box)
      .reduce(union)
  );
}

/** A widget's value. For a combobox that does not tell its choice, as in GTK 4, it is the text in its box. */
export function valueOf(scene: Scene, widget: Widget): string | undefined {
  if (widget.value !== undefined || widget.role !== "combobox") return widget.value;
  const words = scene.lines.flatMap((line) => line.words).filter(({ box }) => contains(widget.inView, middle(box)));
  // Its arrow may be read as a letter or a sign.
  const isArrow = ({ box }: Word): boolean => box.x > right(widget.inView) - widget.inView.height;
  return (
    words
      .filter((word) => !isArrow(word))
      .map(({ text }) => text)
      .join(" ") || undefined
  );
}

/** The words that were read in a widget's box: those that it accounts for, and the legible ones that it does not. */
function wordsIn({ lines }: Scene, tree: Tree, widget: Widget): { own: Word[]; foreign: Word[] } {
  const words = lines
    .filter(({ window }) => window === undefined || widget.surface < 0 || window === widget.surface)
    .flatMap((line) =>
      line.words.filter(
        ({ box }) => sharedArea(box, widget.inView) >= 0.4 * Math.min(areaOf(box), areaOf(widget.inView)),
      ),
    );
  if (words.length === 0) return { own: [], foreign: [] };
  const texts = [widget, ...descendantsOf(tree, widget)]
    .flatMap(({ name, value = "", content = "" }) => [name, value, content])
    .map(squeeze);
  const isOwn = ({ text }: Word): boolean => {
    const read = squeeze(text).replaceAll(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, "") || squeeze(text);
    return texts.some(
      (own) =>
        own !== "" &&
        (read.length < 4
          ? own === read || (read.length > 1 && own.includes(read))
          : likeness(read, own) > OWN_LIKENESS),
    );
  };
  const own = words.filter(isOwn);
  const foreign = words.filter(
    (word) => !own.includes(word) && word.confidence >= LEGIBLE && /\p{L}{3}/u.test(word.text),
  );
  // A toast's "the" or "to" does not vouch for the button under it.
  const lengthOf = (some: Word[]): number => some.reduce((sum, { text }) => sum + text.length, 0);
  const isChance = foreign.length > 0 && lengthOf(own) < Math.min(lengthOf(foreign), 0.6 * squeeze(widget.name).length);
  return { own: isChance ? [] : own, foreign };
}

/** Of two widgets in one place, the later in the tree is drawn on top. */
function liesOver(scene: Scene, other: Widget, widget: Widget): boolean {
  if (other.surface !== widget.surface || sharedArea(other.inView, widget.inView) <= areaOf(widget.inView) / 2)
    return false;
  const isOpaque = ["dialog", "alert", "menu", "tooltip", "button"].includes(other.role);
  return isOpaque && !isInside(other, widget) && !isFlat(scene.frame, grown(other.inView, 2));
}

/** A field may show a hint that the tree lacks, and a picture any text. Those stay inside its box. */
function cannotBeOwn({ lines }: Scene, { role, inView }: Widget, word: Word): boolean {
  if (![...FIELDS, "img"].includes(role)) return true;
  const line = lines.find(({ words }) => words.includes(word))!;
  return runsOutOf(grown(inView, PADDING_PIXELS), line.words, word);
}

function isAnothers({ widgets }: Tree, widget: Widget, { text, box }: Word): boolean {
  return widgets.some(
    (other) =>
      other.role === "text" &&
      !isInside(other, widget) &&
      contains(other.inView, middle(box)) &&
      squeeze(other.name).includes(squeeze(text)),
  );
}

/** Whether words run on from this one, a space apart, until they leave the box. */
function runsOutOf(box: Box, words: readonly Word[], start: Word): boolean {
  return [-1, 1].some((way) => {
    for (let at = words.indexOf(start); ; at += way) {
      const word = words[at]!;
      if (word.box.x < box.x || right(word.box) > right(box)) return true;
      const next = words[at + way];
      if (!next || Math.max(next.box.x - right(word.box), word.box.x - right(next.box)) > 0.7 * word.box.height)
        return false;
    }
  });
}

function isUndrawn({ frame }: Scene, { role, name, value, inView, content }: Widget): boolean {
  const isEmptyArea =
    !value &&
    (["cell", "row", "listitem"].includes(role) ? !content : role === "textbox" && inView.height > 2 * ENOUGH_PIXELS);
  if (isEmptyArea || role === "scrollbar") return false;
  if (FIELDS.includes(role)) return isFlat(frame, grown(inView, PADDING_PIXELS));
  // A wide button with a name has a label or an icon inside its border.
  const inside = grown(inView, -Math.min(4, Math.floor(inView.height / 6)));
  const hasLabel = name !== "" && inView.width > 1.5 * inView.height && !isEmpty(inside);
  return isFlat(frame, hasLabel ? inside : grown(inView, 2));
}

/** A label that is hidden on a textured ground is not flat, but has no upright strokes. */
function lacksLetters({ frame }: Scene, { role, name, inView }: Widget): boolean {
  if (!LABELS.includes(role) || !/[\p{L}\p{N}]{3}/u.test(name)) return false;
  let strokes = 0;
  for (let y = inView.y; y < bottom(inView) && strokes < LEAST_STROKE_PIXELS; y++) {
    for (let x = inView.x + 2; x < right(inView); x++) {
      if (contrast(colourAt(frame, x, y), colourAt(frame, x - 2, y)) >= STROKE_CONTRAST) strokes++;
    }
  }
  return strokes < LEAST_STROKE_PIXELS;
}

function lineAround({ lines }: Scene, word: Word): string {
  return lines.find(({ box }) => contains(box, middle(word.box)))?.text ?? word.text;
}
