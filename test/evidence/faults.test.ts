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
/** By kind of fault, the text of a cutting from the tuning corpus. */
const CUTTINGS = JSON.parse(readFileSync(join(FOLDER, "texts.json"), "utf8")) as Record<string, string>;

test.each(Object.entries(CUTTINGS))("%s: %s is seen", async (kind, cue) => {
  const { answers } = await reader.read(await loadFrame(join(FOLDER, `${kind}.png`)), [{ text: cue, want: true }]);
  expect(answers[0]!.seen).toBe(true);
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
