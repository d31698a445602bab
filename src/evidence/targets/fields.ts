import { bottom, contains, middle, onOneRow, right, sharedHeight, sharedWidth, type Box } from "../../base/boxes.js";
import type { Scene } from "../observation.js";
import type { Word } from "../types.js";
import { Patches, type Patch } from "./patches.js";

/** Sizes are in heights of the label, which is taken to be at least this many pixels: "name" has no tall letter. */
const LEAST_TEXT = 12;
const TALLEST_LINE = 4.5;
const FURTHEST_BELOW = 2.5;
const FURTHEST_RIGHT = 50;
const FURTHEST_RIVAL = 12;
/** A field full of bold text still shows this much of its ground. A border or a letter covers less of its box. */
const LEAST_COVER = 0.45;
const THICKEST_RULE = 3;

/** From the surest sign of a field to the weakest. A list's row looks like a hint, and a separator like a rule. */
export const SIGNS = ["label", "hint", "rule", "centred hint"] as const;

export interface Field {
  box: Box;
  sign: (typeof SIGNS)[number];
}

/** The field that the text in this box is the label or the hint of. */
export function fieldOf(scene: Scene, text: Box): Field | undefined {
  const around = boxAround(scene, text);
  const beside = boxBeside(scene, text);
  // A row of a settings list is a box too, with the field inside it.
  if (around && !(beside && contains(around, middle(beside)))) {
    if (isColumnHeading(scene, around)) return undefined;
    const before = text.x - around.x;
    const after = right(around) - right(text);
    if (after > before + unitOf(text) && before < 4 * unitOf(text)) return { box: around, sign: "hint" };
    return around.width > 2.5 * text.width + 6 * unitOf(text) ? { box: around, sign: "centred hint" } : undefined;
  }
  const below = boxBelow(scene, text);
  // What starts beyond the end of the field below is in another column.
  const box = beside && !(below && beside.x > right(below) && below.width > beside.width / 2) ? beside : below;
  if (box) return { box: firstInside(scene, box, text) ?? box, sign: "label" };
  const ruled = spaceOverRule(scene, text);
  return ruled && { box: ruled, sign: "rule" };
}

/** Whether another label has the better claim to the field: one beside it, and nearer to its top. */
export function isAnothers(scene: Scene, { box, sign }: Field, label: Box): boolean {
  if (sign !== "label") return false;
  const rankOf = (text: Box): number => (right(text) <= box.x + 3 && middle(text).y >= box.y ? text.y : Infinity);
  const groundOf = (text: Box): Patch | undefined => Patches.of(scene.frame).at(text.x - 2, text.y);
  return scene.lines.some(({ box: other, text }) => {
    const isRival = /\p{L}{2}/u.test(text) && !onOneRow(other, label) && rankOf(other) < rankOf(label);
    if (!isRival || other.y > bottom(box) || box.x - right(other) > FURTHEST_RIVAL * unitOf(other)) return false;
    // The second line of a label that wraps is no rival of the first.
    if (-sharedHeight(other, label) < 0.6 * unitOf(label) && sharedWidth(other, label) > 0) return false;
    return groundOf(other) === groundOf(label) && !boxAround(scene, other) && fieldOf(scene, other)?.box === box;
  });
}

/** The box of one line's height that the text is in: a field, a button or a cell. */
export function boxAround({ frame }: Pick<Scene, "frame">, text: Box): Patch | undefined {
  const { x, y } = middle(text);
  const seeds = [right(text) + 1, right(text) + 4, text.x - 2].map((each) => Patches.of(frame).at(each, y));
  return seeds.find((patch) => patch && isBox(patch, text) && isOneLine(patch, text) && contains(patch, { x, y }));
}

function boxBeside(scene: Scene, text: Box): Box | undefined {
  const { y } = middle(text);
  const window = windowOf(scene, text);
  const end = Math.min(right(window), right(text) + FURTHEST_RIGHT * unitOf(text));
  for (let x = right(text); x < end; x++) {
    const patch = Patches.of(scene.frame).at(x, y);
    if (!patch || patch.x < right(text) - 3 || right(patch) > right(window) || !isBox(patch, text)) continue;
    // A tall box is a text area if the label is at its top or middle. Otherwise it is another pane.
    const offCentre = Math.min(text.y - patch.y, Math.abs(middle(patch).y - y));
    if (!isOneLine(patch, text) && offCentre > 1.5 * unitOf(text)) return undefined;
    if (isButton(scene, patch)) continue;
    const between = wordsIn(scene, { ...text, x: right(text), width: patch.x - right(text) });
    return isOwnText(between, text) ? patch : undefined;
  }
  return undefined;
}

function boxBelow(scene: Scene, text: Box): Box | undefined {
  const unit = unitOf(text);
  const window = windowOf(scene, text);
  for (let y = bottom(text); y < Math.min(bottom(window), bottom(text) + (FURTHEST_BELOW + 1) * unit); y++) {
    for (const x of [text.x + unit, middle(text).x]) {
      const patch = Patches.of(scene.frame).at(x, y);
      if (!patch || patch.y < bottom(text) - 3 || patch.y > bottom(text) + FURTHEST_BELOW * unit) continue;
      if (!isBox(patch, text) || patch.width >= window.width || isButton(scene, patch)) continue;
      const isAligned = Math.min(Math.abs(patch.x - text.x), Math.abs(middle(patch).x - middle(text).x)) < 2 * unit;
      const between = wordsIn(scene, { ...text, y: bottom(text), height: patch.y - bottom(text) });
      return isAligned && between.length === 0 ? patch : undefined;
    }
  }
  return undefined;
}

/** A label may be the title of a group, whose frame is a box too. The field is then the first thing in that. */
function firstInside(scene: Scene, group: Box, text: Box): Box | undefined {
  const { x } = middle(group);
  for (let y = group.y; y < Math.min(bottom(group), group.y + FURTHEST_BELOW * unitOf(text)); y++) {
    const patch = Patches.of(scene.frame).at(x, y);
    const isInside = patch && patch.x > group.x && patch.y > group.y && bottom(patch) < bottom(group);
    if (isInside && patch.width > group.width / 2 && isBox(patch, text) && !isButton(scene, patch)) return patch;
  }
  return undefined;
}

/** Some themes draw a field as nothing but a line to write on. */
function spaceOverRule(scene: Scene, text: Box): Box | undefined {
  const unit = unitOf(text);
  const columns = [middle(text).x, ...[3, 6, 10].map((units) => right(text) + units * unit)];
  for (let y = bottom(text) - 2; y < bottom(text) + (FURTHEST_BELOW + 1.5) * unit; y++) {
    for (const x of columns) {
      const rule = Patches.of(scene.frame).at(x, y);
      if (!rule || rule.height > THICKEST_RULE || rule.width < Math.max(6 * unit, text.width + 2 * unit)) continue;
      if (!isDrawnAcross(scene, { x, y }) || rule.width > 0.95 * windowOf(scene, text).width) continue;
      const space = { x: rule.x, y: rule.y - unit - 2, width: rule.width, height: unit };
      if (sharedWidth(rule, text) > 0 ? Math.abs(rule.x - text.x) < 2 * unit : onOneRow(space, text)) return space;
    }
  }
  return undefined;
}

/** One band of a gradient is thin too, and so is a box's border, but a rule has the same wide ground on both sides. */
function isDrawnAcross({ frame }: Scene, { x, y }: { x: number; y: number }): boolean {
  const [above, below] = [-1, 1].map((way) => Patches.of(frame).at(x, y + way * (THICKEST_RULE + 1)));
  return above !== undefined && above === below;
}

/** A check box is square, and a field is wider. */
function isBox({ width, height, cover }: Patch, text: Box): boolean {
  const unit = unitOf(text);
  return (
    cover >= LEAST_COVER && height >= 0.7 * unit && width >= Math.max(1.5 * unit, 1.2 * Math.min(height, 3 * unit))
  );
}

function isOneLine(box: Box, text: Box): boolean {
  return box.height <= TALLEST_LINE * unitOf(text);
}

/** One line parts a column's heading from the next. Between two fields there are two borders and a gap. */
function isColumnHeading(scene: Scene, box: Box): boolean {
  const patches = Patches.of(scene.frame);
  return [patches.at(right(box) + 2, box.y + 2), patches.at(box.x - 3, box.y + 2)].some(
    (next) =>
      next?.y === box.y &&
      next.height === box.height &&
      sharedWidth(next, box) <= 0 &&
      wordsIn(scene, next).some(({ text }) => /\p{L}{2}/u.test(text)) &&
      !isButton(scene, next),
  );
}

/** Its text is in its middle, and a field's starts at the edge. */
function isButton(scene: Scene, box: Box): boolean {
  const words = wordsIn(scene, box).filter(({ text }) => /\p{L}{2}/u.test(text));
  if (words.length === 0) return false;
  const before = Math.min(...words.map((word) => word.box.x)) - box.x;
  const after = right(box) - Math.max(...words.map((word) => right(word.box)));
  return Math.abs(before - after) <= 4 && before < 3 * box.height && box.width < 8 * box.height;
}

/** The words between a label and a box are the rest of the label, or a sign such as "$". Others own the box. */
function isOwnText(between: readonly Word[], text: Box): boolean {
  let end = right(text);
  return between.every((word) => {
    const isJoined = word.box.x - end < unitOf(text);
    if (isJoined) end = right(word.box);
    return isJoined || !/\p{L}{2}/u.test(word.text) || /^\(.*\)$/.test(word.text);
  });
}

function wordsIn({ lines }: Scene, box: Box): Word[] {
  return lines.flatMap(({ words }) => words).filter((word) => contains(box, middle(word.box)));
}

function windowOf({ frame, windows }: Scene, text: Box): Box {
  return windows.findLast((window) => contains(window, middle(text))) ?? { ...frame, x: 0, y: 0 };
}

function unitOf(text: Box): number {
  return Math.max(LEAST_TEXT, text.height);
}
