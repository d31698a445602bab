import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { createReader } from "../../src/evidence/ocr/reader.js";
import { findCue } from "../../src/evidence/text/match.js";
import { drawn, lineAt, text } from "../support/draw.js";

const reader = createReader();
afterAll(() => reader.close());

const sees = async (words, font, cue) => {
  const frame = await drawn(text(20, 40, words, `font-family="${font}"`));
  return (await reader.read(frame, [{ text: cue, want: true }])).answers[0].seen;
};
const holds = (read, cue, hasBareStem = true) => {
  const line = lineAt(0, 0, read);
  return !findCue([{ ...line, words: line.words.map((word) => ({ ...word, hasBareStem })) }], cue).next().done;
};

test.each(["AI tools", "AutoInput", "Set Ion flow", "Phase III"])(
  "%s is seen in a font whose I is a bare stem",
  async (words) => {
    expect(await sees(words, "DejaVu Sans", words)).toBe(true);
  },
);

test("an l with serifs is not taken for an I", async () => {
  expect(await sees("Al tools", "DejaVu Serif", "AI tools")).toBe(false);
});

test.each([
  ["Al tools", "AI tools", true],
  ["(ltem-Based)", "Item-Based", true],
  ["Fall", "FAIL", false],
  ["Fall", "Fail", false],
  ["Al tools", "Ai tools", false],
  ["AI tools", "Al tools", false],
])("%s, with a bare stem, is %s: %s", (read, cue, is) => {
  expect(holds(read, cue)).toBe(is);
});

test("a stem changes a match only where the cue has a capital I", () => {
  const words = fc.stringMatching(/^[ailL1 ]{1,6}$/).filter((each) => each.trim() !== "");
  fc.assert(
    fc.property(words, words, (read, cue) => holds(read, cue) === holds(read, cue, false)),
    { seed: 1, numRuns: 2000 },
  );
});

test.each(["Page 1 of 1", "Add 5 l of water"])("a lone 1 and a lone l are told apart in %s", async (words) => {
  const other = words.replace(/\b[1l]\b/, (sign) => (sign === "1" ? "l" : "1"));
  for (const font of ["DejaVu Sans", "DejaVu Serif"]) {
    expect([await sees(words, font, words), await sees(words, font, other)], font).toEqual([true, false]);
  }
});
