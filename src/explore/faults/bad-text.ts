import { contains, middle, type Box } from "../../base/boxes.js";
import { absent, never } from "../../dsl/cues.js";
import { ITEMS, cellsOf } from "../../evidence/tree/find.js";
import { whyHidden } from "../../evidence/tree/shown.js";
import { clipped } from "../../outputs/words.js";
import { FIELDS, TALLEST_ENTRY, formOf } from "../sight/control.js";
import type { Sight } from "../sight/sight.js";
import type { Fault } from "./fault.js";

/** What a program prints for a value that it lacks. "An undefined symbol" and "null device" are prose. */
const NO_VALUE = [
  /(?<![\w./-])undefined(?![\w-]| [a-z]{4,}(?<!items|left|saved|added|found|selected|results)\b)/,
  /(?<![\w./-])(?<!(not|is|a|be|or|non) )null(?![\w-]| [a-z]{4,}(?<!items|left|saved|added|found|selected|results)\b)/,
  /\bNaN\b/,
  /\[object \w+\]|\bobject at 0x/,
];
/** Each is at home in a field, and in a text that explains it. */
const RAW = [
  /[$#]\{\w[\w.]*\}|\{\{ ?\w[\w.]* ?\}\}|(?<![\w}\\])\{(\d|[a-z_]{2,})\}/,
  /(?<![\w%])%(\(\w+\))?[sd](?!\w)/,
  /&(amp|lt|gt|quot|nbsp|#\d+);|<\/(b|i|u|p|a|span|div|em|strong)>|<br ?\/?>/,
];
const EXPLAINS =
  /\b(use[sd]?|replaced?|placeholder|format|e\.g|example|pattern|variable|stands|substituted|entit(y|ies))\b/i;
/** The name of a setting whose value has placeholders, such as "Date format" or "title_template". */
const TEMPLATE_SETTING = /(format|pattern|template)s?\W*$/i;
/** UTF-8 that was read as Latin-1, and the mark for bytes that were no text at all. */
const GARBLED = /[ÃÂ][\u0080-\u00bf\u0152-\u2122]|â€|\uFFFD/;

export function isBadText(text: string): boolean {
  return [...NO_VALUE, ...RAW, GARBLED].some((pattern) => pattern.test(text));
}

/** Text that no user should see. `mayBeTemplate` leaves placeholders and markup. */
export function badPatternIn(text: string, mayBeTemplate = false): RegExp | undefined {
  const patterns = mayBeTemplate || EXPLAINS.test(text) ? [...NO_VALUE, GARBLED] : [...NO_VALUE, ...RAW, GARBLED];
  return patterns.find((pattern) => pattern.test(text));
}

export function badTexts(sight: Sight, mask: (text: string) => string): Fault[] {
  const { layer, view, controls } = sight;
  const templates = templateCells(sight);
  const fields = controls.filter(({ role }) => FIELDS.includes(role));
  const faultOf = (text: string, cue: Fault["cue"]): Fault => ({
    kind: "bad-text",
    key: `bad-text ${GARBLED.test(text) ? "garbled" : formOf(text)}`,
    detail: `The screen shows "${clipped(mask(text), 120)}".`,
    cue,
  });
  const read = layer.lines.flatMap(({ text, box }) => {
    const field = fields.find((each) => contains(each.box, middle(box)));
    // What is in an editor is a document, and not the app's own words.
    if (field && field.box.height > TALLEST_ENTRY) return [];
    const mayBeTemplate = field !== undefined || templates.some((cell) => contains(cell, middle(box)));
    const pattern = badPatternIn(text, mayBeTemplate);
    return pattern ? [faultOf(text, never(pattern))] : [];
  });
  // OCR does not read garbled letters as they are.
  const told = layer.widgets
    .filter(({ name, box, inView }) => GARBLED.test(name) && inView.height >= box.height / 2)
    .filter((widget) => !whyHidden(view.scene, view.scene.tree!, widget))
    .map(({ role, name }) => faultOf(around(name), absent({ role, name: GARBLED })));
  return [...told.slice(-1), ...read];
}

/** Where a table of settings shows the values of those that are templates. */
function templateCells({ layer, view }: Sight): Box[] {
  const rows = layer.widgets.filter(({ role }) => ITEMS.includes(role));
  return rows.flatMap((row) => {
    const cells = cellsOf(view.scene.tree!, row);
    const setting = cells.find(({ name }) => name !== "");
    const values = cells.filter((cell) => cell !== setting);
    return setting && TEMPLATE_SETTING.test(setting.name) ? values.map(({ inView }) => inView) : [];
  });
}

/** The garbled part of a text that may be pages long. */
function around(text: string): string {
  const at = text.search(GARBLED);
  return text.slice(Math.max(0, at - 40), at + 40);
}
