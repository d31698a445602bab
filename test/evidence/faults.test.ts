import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { loadFrame } from "../../src/evidence/image.js";
import { createReader } from "../../src/evidence/ocr/reader.js";
import { drawn, text } from "../support/draw.js";

const reader = createReader();
const french = createReader({ lang: "fra" });
afterAll(() => Promise.all([reader.close(), french.close()]));

const FOLDER = join(import.meta.dirname, "fixtures/faults");
/** By kind of fault, the text of a cutting from the tuning corpus, or of a drawn line. */
const CUTTINGS = JSON.parse(readFileSync(join(FOLDER, "texts.json"), "utf8")) as Record<string, string>;

test.each(Object.entries(CUTTINGS))("%s: %s is seen", async (kind, cue) => {
  const { answers } = await reader.read(await loadFrame(join(FOLDER, `${kind}.png`)), [{ text: cue, want: true }]);
  expect(answers[0]!.seen).toBe(true);
});

test.each([
  ["last-l-as-caret", "Termina"],
  ["last-l-before-caret", "Pane"],
  ["caret-as-last-l", "Tutoriall"],
])("%s: %s is not seen", async (kind, cue) => {
  const { answers } = await reader.read(await loadFrame(join(FOLDER, `${kind}.png`)), [{ text: cue, want: true }]);
  expect(answers[0]!.seen).toBe(false);
});

test("a word with one letter misread in doubt is not absent, and one that differs in a sure letter is", async () => {
  const queries = ["Objective", "Ohjectime"].map((cue) => ({ text: cue, want: false }));
  const { answers } = await reader.read(await loadFrame(join(FOLDER, "doubted-letter.png")), queries);

  expect(answers.map(({ seen }) => seen)).toEqual([true, false]);
});

test.each(["Ctrl+J", "DJ", "Raj"])("the last letter of %s goes under the baseline, and is no caret", async (words) => {
  for (const size of [12, 13, 14, 15, 16, 18, 20]) {
    const frame = await drawn(text(20, 40, words, `font-size="${size}"`));
    expect((await reader.read(frame, [{ text: words, want: true }])).text, `at ${size} px`).toBe(words);
  }
});

test.each([
  "faq",
  "sum.png",
  "[a, b]",
  "99%",
  "19%",
  "USB OS",
  "Q and A",
  "@ home",
  "odd-day",
  "1, 234.50",
  "1lb",
  "web4sale",
])("%s is like a fault, and is left as it is", async (words) => {
  expect((await reader.read(await drawn(text(20, 40, words)), [{ text: words, want: true }])).text).toBe(words);
});

test.each(["first-slash", "l-after-slash", "low-underscore", "faint-comma", "fixed-width-comma", "five-as-s"])(
  "%s is mended for a model that learnt from prose",
  async (kind) => {
    const query = { text: CUTTINGS[kind]!, want: true };
    const { answers } = await french.read(await loadFrame(join(FOLDER, `${kind}.png`)), [query]);
    expect(answers[0]!.seen).toBe(true);
  },
);

test.each(["Pasword", "Setlings", "Cancei", "Itern saved", "/var/iib", "Dowmload", "Libre0ffice", "recieved"])(
  "the typo in %s is not corrected",
  async (words) => {
    expect((await reader.read(await drawn(text(20, 40, words)), [{ text: words, want: true }])).text).toBe(words);
  },
);

test.each(["OK", "Key letter", "Iris bulbs", "File    Edit    View", "0", "garçon Größe señor"])(
  "%s is exact in a sans and a serif font",
  async (words) => {
    for (const font of ["DejaVu Sans", "DejaVu Serif"]) {
      const frame = await drawn(text(20, 40, words, `font-family="${font}" xml:space="preserve"`));
      const { text: read } = await reader.read(frame, [{ text: words, want: true }]);
      expect(read.split(/\s+/)).toEqual(words.split(/\s+/));
    }
  },
);
