import { describe, expect, test } from "vitest";
import { drawn, text } from "../support/draw.js";
import { reader } from "../support/reader.js";

const BASELINE = 50;
const STYLES = ["Liberation Sans", "DejaVu Sans"].flatMap((family) => [12, 15, 26].map((size) => ({ family, size })));

const font = ({ family, size }, more = "") => `font-family="${family}" font-size="${size}" ${more}`;
/** As tall as a line of text, as a caret and a selection are. */
const bar = ({ size }, x, width, fill = "black") =>
  `<rect x="${x}" y="${BASELINE - Math.round(0.95 * size)}" width="${width}" height="${Math.round(1.2 * size)}" fill="${fill}"/>`;
const caret = (style, x) => bar(style, x, style.size > 20 ? 2 : 1);
const ending = (value, style, x) => text(x, BASELINE, value, font(style, 'text-anchor="end"'));
const starting = (value, style, x) => text(x, BASELINE, value, font(style));
const white = (value, style, x) => text(x, BASELINE, value, font(style, 'text-anchor="middle" fill="white"'));

function selected(value, style) {
  const width = Math.ceil(0.6 * style.size * value.length);
  return bar(style, 60 - width, width, "#308cc6") + white(value, style, 60 - width / 2);
}

const KINDS = {
  "under a caret": (value, style) => starting(value, style, 60) + caret(style, 60),
  "after a caret": (value, style) => starting(value, style, 60) + caret(style, 59),
  "before a caret": (value, style) => ending(value, style, 60) + caret(style, 60),
  "with a caret in it": (value, style) =>
    ending(value.slice(0, 1), style, 60) + starting(value.slice(1), style, 60) + caret(style, 60),
  "that is selected": selected,
  "that is selected, with a caret": (value, style) => selected(value, style) + caret(style, 60),
  "on a badge": (value, style) =>
    `<circle cx="60" cy="${BASELINE - 0.36 * style.size}" r="${0.78 * style.size}" fill="#d22"/>${white(value, style, 60)}`,
  "against its field's side": (value, style) =>
    `<rect x="58.5" y="${BASELINE - style.size - 0.5}" width="99" height="${Math.round(1.25 * style.size) + 2}" fill="none" stroke="#789"/>` +
    starting(value, style, 59),
};

async function seenOf(svg, cues, want) {
  const frame = await drawn(svg, { width: 200, height: 90 });
  const queries = cues.map((cue) => ({ text: cue, want }));
  const { answers } = await reader.read(frame, queries);
  return cues.filter((_, at) => answers[at].seen);
}

describe.each(Object.entries(KINDS))("a value %s", (_, draw) => {
  test.each(["2", "3", "0", "8", "45"])("%s is seen, is not absent, and is no other value", async (value) => {
    for (const style of STYLES) {
      const cues = ["2", "3", "0", "8", "9", "45", "4", "5", "B", "D", "p", "12", "13", "10", "18"];
      expect(await seenOf(draw(value, style), cues, true), font(style)).toEqual([value]);
      expect(await seenOf(draw(value, style), [value], false), font(style)).toEqual([value]);
    }
  });
});

test.each([
  ["$5", "S5"],
  ["pa", "oa"],
  ["bo", "oo"],
  ["[a]", "Ca"],
  ["a$b", "aSb"],
])("a stem in %s is no caret", async (shown, other) => {
  for (const style of STYLES) expect(await seenOf(starting(shown, style, 60), [shown, other], true)).toEqual([shown]);
});

test("the hole of a bold character is no digit on a badge", async () => {
  for (const [shown, size] of [..."0O8D"].flatMap((each) => [20, 40].map((size) => [each, size]))) {
    const svg = text(60, BASELINE, shown, `font-size="${size}" font-weight="bold"`);
    expect(await seenOf(svg, ["1", "l", ":", "."], true), shown).toEqual([]);
  }
});
