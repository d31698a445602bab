import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { loadFrame } from "../../src/screen/image.js";
import { createReader } from "../../src/screen/reader.js";
import { drawn, text } from "./draw.js";

const reader = createReader();
afterAll(() => reader.close());

const FOLDER = join(import.meta.dirname, "fixtures/faults");
/** By kind of fault, the text of a cutting from the tuning corpus. */
const CUTTINGS = JSON.parse(readFileSync(join(FOLDER, "texts.json"), "utf8")) as Record<string, string>;

test.each(Object.entries(CUTTINGS))("%s: %s is seen", async (kind, cue) => {
  const { sightings } = await reader.look(await loadFrame(join(FOLDER, `${kind}.png`)), [{ text: cue, want: true }]);
  expect(sightings[0]!.seen).toBe(true);
});

test.each(["faq", "sum.png", "[a, b]", "99%", "19%", "USB OS", "Q and A", "@ home", "odd-day", "1, 234.50", "1lb"])(
  "%s is like a fault, and is left as it is",
  async (words) => {
    expect((await reader.look(await drawn(text(20, 40, words)), [{ text: words, want: true }])).text).toBe(words);
  },
);
