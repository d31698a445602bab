import { contains, middle, onOneRow } from "../../base/boxes.js";
import { isSure, textsOf, type Text } from "../../author/page.js";
import { fieldsOn } from "../../author/targets.js";
import type { Scene } from "../../evidence/observation.js";
import { isFlat } from "../../evidence/pixels.js";
import { boxAround } from "../../evidence/targets/fields.js";
import { keyOf, type Control } from "./control.js";
import type { Layer } from "./layer.js";

/** A longer text is a message. */
const MOST_WORDS = 5;
/** Of 255. The usual themes draw disabled text with less. */
const FAINT_CONTRAST = 115;
const SHORTCUT = /^((ctrl|alt|shift|cmd)\W.*|f\d+|del|esc)$/i;
/** In heights of its text: how far a menu bar is from the top of its window. */
const BAR_DEPTH = 1.2;

/** The controls of a layer that has no tree, by what is read in it. */
export function textControls(scene: Scene, layer: Layer): Control[] {
  const texts = textsOf(layer).filter(({ text, words }) => words.every(isSure) && !SHORTCUT.test(text));
  const controlOf = (role: Control["role"], { text, box }: Text): Control => ({
    ...{ key: keyOf(role, text), role, name: text, box },
    ...{ enabled: true, isRead: true, isFaint: role !== "textbox" && isFlat(scene.frame, box, FAINT_CONTRAST) },
  });
  if (layer.kind === "menu") return texts.map((text) => controlOf("menuitem", text));

  const short = texts.filter(({ words }) => words.length <= MOST_WORDS);
  const bar = menuBarOf(layer, short);
  const labels = short.filter((text) => !bar.includes(text) && !boxAround(scene, text.box));
  const labelled = fieldsOn(scene, labels).filter(({ sign }) => sign === "label");
  const beside = labelled.filter(({ box, labelBox }) => onOneRow(box, labelBox));
  // Above a field that has a label beside it, a text is a heading or a message.
  const fields = labelled.filter(
    (field) => beside.includes(field) || !beside.some(({ box }) => contains(box, middle(field.box))),
  );
  const isOfField = ({ box }: Text): boolean =>
    fields.some((field) => field.labelBox === box || contains(field.box, middle(box)));
  const others = short.filter((text) => !bar.includes(text) && !isOfField(text));
  return [
    ...bar
      .flatMap(({ words }) => words)
      .map((word) => ({ ...controlOf("menuitem", { ...word, words: [word] }), isChrome: true, opensMenu: true })),
    ...fields.map(({ label, box }) => controlOf("textbox", { text: label, box, words: [] })),
    ...others.map((text) =>
      controlOf(!labels.includes(text) ? "button" : hasMark(scene, text) ? "checkbox" : "text", text),
    ),
  ];
}

/** The words that start in the window's top left corner, each with a capital. */
function menuBarOf({ box: window }: Layer, texts: readonly Text[]): Text[] {
  const [first] = texts;
  if (!first || Math.max(first.box.y - window.y, first.box.x - window.x) > BAR_DEPTH * first.box.height) return [];
  const row = texts.filter(({ box }) => onOneRow(box, first.box));
  return row.every(({ words }) => words.every(({ text }) => /^\p{Lu}\p{L}+$/u.test(text))) ? row : [];
}

/** Something is drawn just left of it, as a checkbox's mark is. */
function hasMark({ frame }: Scene, { box }: Text): boolean {
  return !isFlat(frame, { ...box, x: box.x - 1.2 * box.height, width: 0.8 * box.height });
}
