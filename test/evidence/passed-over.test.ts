import { afterAll, expect, test } from "vitest";
import { contains, middle } from "../../src/base/boxes.js";
import { createReader } from "../../src/evidence/ocr/reader.js";
import { drawn, text } from "../support/draw.js";

const reader = createReader();
afterAll(() => reader.close());

const answerTo = async (frame, cue, want = true) => (await reader.read(frame, [{ text: cue, want }])).answers[0];
const inGrey = (words, fill, ground) => drawn(text(20, 40, words, `fill="${fill}"`), { ground });
const turned = (x, y, words, angle) => text(0, 0, words, `transform="translate(${x} ${y}) rotate(${angle})"`);

test.each(["Highlight compression:", "Save as...", "12.50", "OK"])(
  "faint %s is seen, and is not absent",
  async (cue) => {
    for (const fill of ["#4a4a4a", "#4c4c4c", "#545454"]) {
      const frame = await inGrey(cue, fill, "#383838");

      expect((await answerTo(frame, cue)).seen).toBe(true);
      expect((await answerTo(frame, cue, false)).seen).toBe(true);
    }
  },
);

test("faint text is not taken for text that is nearly the same", async () => {
  const frame = await inGrey("Total: -12.50", "#4c4c4c", "#383838");

  for (const cue of ["12.50", "-12.60", "-1250"]) expect((await answerTo(frame, cue)).seen).toBe(false);
  expect((await answerTo(frame, "Total: -12.50")).seen).toBe(true);
});

test.each([
  ["#ededed", "#fff"],
  ["#141414", "#000"],
  ["#424242", "#383838"],
])("%s on %s is too faint to count as shown", async (fill, ground) => {
  expect((await answerTo(await inGrey("Item saved", fill, ground), "Item saved")).seen).toBe(false);
});

test("a faint hint does not take the place of the label beside it", async () => {
  const svg = text(20, 40, "To", 'fill="white"') + text(42, 40, "Type an address here", 'fill="#4c4c4c"');
  const queries = ["To", "Type an address here"].map((cue) => ({ text: cue, want: true }));
  const { answers } = await reader.read(await drawn(svg, { ground: "#383838" }), queries);

  expect(answers.map(({ seen }) => seen)).toEqual([true, true]);
});

test.each([
  [90, 20, { x: 40, y: 20, width: 12, height: 30 }, { x: 40, y: 50, width: 12, height: 50 }],
  [-90, 120, { x: 28, y: 90, width: 12, height: 30 }, { x: 28, y: 40, width: 12, height: 50 }],
])("text that is turned by %i degrees is seen, each word in its place", async (angle, y, first, second) => {
  const frame = await drawn(turned(40, y, "File system", angle));

  expect(contains(first, middle((await answerTo(frame, "File")).box))).toBe(true);
  expect(contains(second, middle((await answerTo(frame, "system")).box))).toBe(true);
  expect((await answerTo(frame, "File system", false)).seen).toBe(true);
  expect((await answerTo(frame, "system File")).seen).toBe(false);
});

test("no cue runs from level text into turned text, and the level rows stay whole", async () => {
  const frame = await drawn(text(20, 60, "Total") + turned(100, 20, "Documents", 90) + text(130, 60, "86.00"));
  const cues = ["Documents", "Total 86.00", "Total Documents", "Documents 86.00", "86.00 Documents"];
  const { answers } = await reader.read(
    frame,
    cues.map((cue) => ({ text: cue, want: true })),
  );

  expect(answers.map(({ seen }) => seen)).toEqual([true, true, false, false, false]);
});

test("a column of digits is not read from the side", async () => {
  const frame = await drawn([..."00808"].map((digit, at) => text(20, 30 + 15 * at, digit)).join(""));

  expect((await reader.read(frame, [{ text: "Missing", want: true }])).text).toBe("0\n0\n8\n0\n8");
});

test("faint text is seen beside a faint mark on a pane of another colour", async () => {
  const pane = '<rect width="30" height="80" fill="#ccc"/>' + text(14, 40, "E", 'fill="#bbb"');

  expect(
    (await answerTo(await drawn(pane + text(37, 40, "Exposure", 'fill="#5c5c5c"'), { ground: "#484848" }), "Exposure"))
      .seen,
  ).toBe(true);
});

test.each([0, 1, 2, 3, 4])(
  "a letter of the window beneath does not join a menu's word %i pixels after it",
  async (gap) => {
    const menu = { x: 31, y: 10, width: 200, height: 100 };
    const over = `<rect x="31" y="10" width="200" height="100" fill="white"/>${text(33 + gap, 40, "Settings")}`;
    const frame = await drawn(text(20, 40, "Repairs for prams") + over);
    const windows = [{ x: 0, y: 0, width: 640, height: 200 }, menu];
    const { answers } = await reader.read(frame, [{ text: "Settings", want: true }], undefined, windows);

    expect(answers[0].seen).toBe(true);
  },
);
