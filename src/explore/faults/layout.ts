import { areaOf, contains, grown, middle, right, sharedArea, union, type Box } from "../../base/boxes.js";
import { absent } from "../../dsl/cues.js";
import type { Role } from "../../dsl/widgets.js";
import { isFlat } from "../../evidence/pixels.js";
import { likeness, squeeze } from "../../evidence/text/likeness.js";
import { nameOfWidget } from "../../evidence/tree/find.js";
import { isInside, type Widget } from "../../evidence/tree/tree.js";
import type { Word } from "../../evidence/types.js";
import { formOf } from "../sight/control.js";
import type { Sight } from "../sight/sight.js";
import type { Fault } from "./fault.js";

/** They draw their name. A cell's text is data, and is often cut on purpose. */
const LABELLED: readonly Role[] = ["text", "heading", "button", "checkbox", "radio", "link"];
const NEEDS_NAME: readonly Role[] = ["button", "link", "checkbox", "radio", "switch"];
/** In letters: the least of a name that must be read, and the least that must be lost. */
const LEAST = { read: 3, lost: 3 };
/** What was read is a part of the name, but for a letter that is cut in two. */
const PART_LIKENESS = 0.75;
const WHOLE_LIKENESS = 0.85;
/** Of the smaller of two boxes. */
const LEAST_OVERLAP = 0.2;

/** Labels whose name in the tree is more than their pixels show. `typed` are the explorer's own texts. */
export function layoutFaults(
  { layer, view }: Sight,
  typed: readonly string[],
  mask: (text: string) => string,
): Fault[] {
  const words = layer.lines.flatMap((line) => line.words);
  const isOwn = ({ name }: Widget): boolean =>
    mask(name) === name && !typed.some((text) => text.length > 12 && name.includes(text.slice(0, 12)));
  const labels = layer.widgets.filter(
    (widget) => LABELLED.includes(widget.role) && isLevelInView(widget) && squeeze(widget.name).length > 0,
  );
  const wordsOf = ({ inView }: Widget): Word[] => words.filter(({ box }) => contains(grown(inView, 2), middle(box)));
  const readIn = (widget: Widget): string => squeeze(textOf(wordsOf(widget)));
  const isWhole = (widget: Widget): boolean => likeness(squeeze(widget.name), readIn(widget)) >= WHOLE_LIKENESS;
  // With no letters there, it is an icon, or something such as a popover has covered it.
  const showsLetters = (widget: Widget): boolean => (readIn(widget).match(/\p{L}/gu)?.length ?? 0) >= LEAST.read;
  const isMixedUp = (widget: Widget, other: Widget): boolean =>
    [widget, other].every(showsLetters) && (!isWhole(other) || hasPart(widget, wordsOf(widget)));

  return labels.filter(isOwn).flatMap((widget): Fault[] => {
    const { name, inView } = widget;
    if (isWhole(widget) || !/\p{L}{3}/u.test(name) || isFlat(view.frame, inView)) return [];
    const faultOf = (kind: Fault["kind"], key: string, detail: string): Fault[] => [
      { kind, key: `${kind} ${key}`, detail: `The ${nameOfWidget(widget)} ${detail}`, cue: name },
    ];
    const over = labels.find((other) => liesOn(other, widget) && isMixedUp(widget, other));
    if (over) {
      const pair = [widget, over].map((each) => formOf(each.name)).sort();
      return faultOf("overlap", pair.join(), `and the ${mask(nameOfWidget(over))} are drawn over each other.`);
    }
    const shown = wordsOf(widget);
    if (!isClipped(widget, shown, layer.box)) return [];
    return faultOf("clipped", formOf(name), `is cut off: only "${textOf(shown)}" shows.`);
  });
}

/** What a pane has scrolled half away is not the app's fault. */
function isLevelInView({ box, inView }: Widget): boolean {
  return box.height > 2 && inView.width > 2 && inView.height >= box.height - 2;
}

function liesOn(a: Widget, b: Widget): boolean {
  if (a === b || a.name === b.name || isInside(a, b) || isInside(b, a)) return false;
  // The box of a text that wraps takes in the texts before and after it.
  const isOneLine = Math.max(a.box.height, b.box.height) < 1.8 * Math.min(a.box.height, b.box.height);
  const mayOverlap = isOneLine || a.role === "button" || b.role === "button";
  return mayOverlap && sharedArea(a.inView, b.inView) >= LEAST_OVERLAP * Math.min(areaOf(a.inView), areaOf(b.inView));
}

/** Its first or last word shows, so it is no widget of a hidden page. */
function hasPart({ name }: Widget, words: readonly Word[]): boolean {
  const own = squeeze(name);
  const ends = [words[0], words.at(-1)].map((word) => squeeze(word?.text ?? ""));
  return (
    (ends[0]!.length >= LEAST.read && own.startsWith(ends[0]!)) ||
    (ends[1]!.length >= LEAST.read && own.endsWith(ends[1]!))
  );
}

/** A part of its name shows, and runs up to its edge. Dots at the end say that it is cut on purpose. */
function isClipped({ name, inView }: Widget, words: readonly Word[], window: Box): boolean {
  const read = squeeze(textOf(words));
  const own = squeeze(name);
  if (read.length < LEAST.read || own.length - read.length < LEAST.lost || /\.\.|…|\.$/.test(read)) return false;
  if (likeness(read, own) < PART_LIKENESS) return false;
  const ink = words.map(({ box }) => box).reduce(union);
  const gap = Math.min(right(inView), right(window)) - right(ink);
  // A button's name may say more than its label, in whole words.
  const isInWord = !name.split(/\s+/).some((word) => squeeze(word) === squeeze(words.at(-1)!.text));
  return gap <= (isInWord ? words.at(-1)!.box.height : 3);
}

function textOf(words: readonly Word[]): string {
  return words.map(({ text }) => text).join(" ");
}

/** Controls that a screen reader could not name. Those of one role on one screen are one fault. */
export function unnamedControls({ controls, shape }: Sight): Fault[] {
  return NEEDS_NAME.flatMap((role): Fault[] => {
    const [first, ...more] = controls.filter((each) => each.role === role && each.name === "");
    if (!first) return [];
    const { x, y } = middle(first.box);
    const which = more.length > 0 ? `${more.length + 1} of this screen's ${role} widgets have` : `A ${role} has`;
    return [
      {
        kind: "unnamed",
        key: `unnamed ${role} ${shape.kind === "window" ? `${x} ${y}` : formOf(shape.title)}`,
        detail: `${which} no name for a screen reader to speak. ${more.length > 0 ? "The first" : "It"} is at (${x}, ${y}).`,
        cue: absent({ role, name: /^$/ }),
      },
    ];
  });
}
