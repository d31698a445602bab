import { afterAll, expect, test } from "vitest";
import { loadFrame } from "../../src/evidence/image.js";
import { createReader } from "../../src/evidence/ocr/reader.js";
import { findCue } from "../../src/evidence/text/match.js";
import { drawn, lineAt, text } from "../support/draw.js";

const reader = createReader();
afterAll(() => reader.close());

test("a row in a dashed focus ring is read, though the ring's gaps fade in and out", async () => {
  const frame = await loadFrame(`${import.meta.dirname}/fixtures/focus-ring.png`);

  expect((await reader.read(frame, [])).text).toBe("Green teapot\nKitchen\n4\n24.00");
});

test("a toolbar icon two pixels from its label is not read as letters", async () => {
  const icon = `<path d="M12.5 28.5 h9 l3 3 v11 h-12 z m3 0 v5 h5 v-5 m-5 14 v-5 h6 v5" fill="none" stroke="black"/>`;

  expect((await reader.read(await drawn(icon + text(26, 40, "Save Project", 'font-size="12"')), [])).text).toBe(
    "Save Project",
  );
});

test.each(["Quit now", "Queue", "@ada wrote", "Qty: 5"])("the first letter of %s is no icon", async (words) => {
  for (const size of [12, 16, 22]) {
    const frame = await drawn(text(20, 40, words, `font-size="${size}"`));
    expect((await reader.read(frame, [{ text: words, want: true }])).text).toBe(words);
  }
});

test.each([
  ["1.1 kB", "Size 1.1kB", 1],
  ["SQL 1", "SQL 1 and SQL1", 2],
  ["5", "B5", 0],
  ["SQL 1", "SQL12", 0],
  ["1 kB", "1.1kB", 0],
  ["2 m", "2mm", 0],
])("a space between a letter and a digit may be lost: %s in %s", (cue, line, count) => {
  expect([...findCue([lineAt(0, 0, line)], cue)]).toHaveLength(count);
});

test.each(["Piñata", "mañana", "Pifia", "88.28", "66.70", "2024-05-17"])(
  "%s is exact, small and large",
  async (words) => {
    for (const size of [13, 22]) {
      const frame = await drawn(text(20, 40, words, `font-size="${size}"`));
      expect((await reader.read(frame, [{ text: words, want: true }])).text).toBe(words);
    }
  },
);

test.each([
  ["focused-field-2x", "Report name:\nXu Lin"],
  ["underlined-initial", "Pause"],
])("%s is read whole", async (name, expected) => {
  const frame = await loadFrame(`${import.meta.dirname}/fixtures/${name}.png`);

  expect((await reader.read(frame, [])).text).toBe(expected);
});

test("the icons of a real toolbar add no words", async () => {
  const { text: read } = await reader.read(await loadFrame(`${import.meta.dirname}/fixtures/toolbar.png`), []);

  expect(read.replaceAll("\n", " ")).toBe(
    "File Edit View Tools Help New Database Open Database Write Changes Revert Changes Open Project Save Project " +
      "Attach Database",
  );
});

test("an icon that is drawn as a letter is no part of the label after it", async () => {
  const frame = await loadFrame(`${import.meta.dirname}/fixtures/letter-icons.png`);

  for (const cue of ["Fonts", "Typography"]) {
    expect((await reader.read(frame, [{ text: cue, want: true }])).answers[0].seen).toBe(true);
  }
});

test.each([
  ["iPhone", 'font-family="DejaVu Sans Mono"'],
  ["KMail", 'letter-spacing="2"'],
])("the first letter of %s stays in its word", async (word, style) => {
  expect((await reader.read(await drawn(text(20, 40, word, style)), [])).text).toBe(word);
});

test.each([
  ["Total -86.08 EUR", "DejaVu Sans"],
  ["SCHEMA version 15", "DejaVu Sans Mono"],
])("%s is read where small bold letters run together", async (words, font) => {
  const style = `font-family="${font}" font-size="10" font-weight="bold" stroke="black" stroke-width="0.6"`;
  const frame = await drawn(text(20, 40, words, style));

  expect((await reader.read(frame, [{ text: words, want: true }])).text).toBe(words);
});

test.each(["Type — str", "notes.txt — Editor", "Saved — ok", "Mon – Fri", "Posted · 3 min"])(
  "the sign between the words of %s is read",
  async (cue) => {
    for (const family of ["Liberation Sans", "DejaVu Sans"]) {
      for (const size of [12, 13, 15, 26]) {
        const svg = text(20, 40, cue, `font-family="${family}" font-size="${size}" fill="#07a"`);
        const queries = [cue, cue.replace(/ \S /, " ")].map((each) => ({ text: each, want: true }));
        const { answers } = await reader.read(await drawn(svg, { ground: "#eee" }), queries);
        expect(
          answers.map(({ seen }) => seen),
          `${family} ${size}`,
        ).toEqual([true, false]);
      }
    }
  },
);

test("a long dash joins two words, and a rule between two labels does not", async () => {
  const textWith = async (length) => {
    const rule = `<rect x="104" y="35" width="${length}" height="1"/>`;
    const words = text(100, 40, "Quiet", 'text-anchor="end"') + text(108 + length, 40, "Loud");
    return (await reader.read(await drawn(words + rule), [])).text;
  };

  expect(await textWith(14)).toMatch(/^Quiet [-—] Loud$/);
  expect(await textWith(60)).toBe("Quiet\nLoud");
});

test("a cue wraps in a ruled cell, but not into the next cell, nor down a list under a heading", async () => {
  const rules = [20, 44, 86, 110].map((y) => `<rect x="10" y="${y}" width="400" height="1" fill="#777"/>`).join("");
  const cells = [
    [37, "real", "inexact"],
    [61, "double", "user-specified precision,"],
    [78, "precision", "exact"],
    [103, "serial", "counts up"],
  ].map(([y, name, about]) => text(14, y, name) + text(200, y, about));
  const list = ["Fruit", "apple", "pear", "plum"].map((each, at) => text(14, [37, 61, 78, 95][at], each));
  const seen = async (svg, cues) => {
    const queries = cues.map((cue) => ({ text: cue, want: true }));
    return (await reader.read(await drawn(svg), queries)).answers.map((answer) => answer.seen);
  };

  const cues = ["double precision", "user-specified precision, exact", "real double", "precision serial"];
  expect(await seen(rules + cells.join(""), cues)).toEqual([true, true, false, false]);
  const framed = rules.replace(/<rect x="10" y="86"[^>]*>/, "");
  expect(await seen(framed + list.join(""), ["apple pear", "pear plum"])).toEqual([false, false]);
});
