import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { atOnce } from "../../src/base/slices.js";
import { layOut } from "../../src/evidence/ocr/layout/layout.js";
import { createReader } from "../../src/evidence/ocr/reader.js";
import { drawn, text } from "../support/draw.js";

const reader = createReader();
afterAll(() => reader.close());

const textOf = async (svg, cue) => (await reader.read(await drawn(svg), [{ text: cue, want: true }])).text;
const frame = (x, y, width, height, more = "") =>
  `<rect x="${x + 0.5}" y="${y + 0.5}" width="${width}" height="${height}" fill="none" stroke="#333" ${more}/>`;
const SHADE = `<linearGradient id="shade" x2="0" y2="1"><stop stop-color="#fff"/><stop offset="1" stop-color="#9ab"/></linearGradient>`;

test.each([
  [
    "on a steep gradient",
    "Ship",
    `${SHADE}<rect x="14" y="26" width="48" height="20" fill="url(#shade)"/>${frame(14, 26, 48, 20)}`,
  ],
  ["in a dotted focus ring", "UTF-8", frame(17, 27, 46, 16, 'stroke-dasharray="1 1"')],
  ["in a box that it touches", "Unspecified", frame(19, 28, 84, 15)],
])("text %s is read", async (_, words, svg) => {
  expect(await textOf(svg + text(20, 40, words), words)).toBe(words);
});

test("two labels with a radio button between them are not one word", async () => {
  const radio = '<circle cx="94" cy="35" r="6" fill="none" stroke="#333"/><circle cx="94" cy="35" r="3"/>';
  const read = await textOf(text(20, 40, "Standard") + radio + text(104, 40, "Express"), "Express");

  expect(read.split(/\s+/)).toEqual(expect.arrayContaining(["Standard", "Express"]));
});

test("a rule parts two numbers, however close it is to them", async () => {
  const svg = text(20, 40, "3") + '<rect x="30" y="5" width="1" height="90" fill="grey"/>' + text(32, 40, "45.00");
  const { answers } = await reader.read(
    await drawn(svg),
    ["45.00", "345.00"].map((cue) => ({ text: cue, want: true })),
  );

  expect(answers.map(({ seen }) => seen)).toEqual([true, false]);
});

test.each([12, 16, 20, 26])("a round first letter is not dropped, at %i px", async (size) => {
  for (const words of ["Open page", "OK", "0 items"])
    expect(await textOf(text(20, 60, words, `font-size="${size}"`), words)).toBe(words);
});

test.each([..."047=-+÷()"])("a lone %s on a key is read", async (sign) => {
  expect(await textOf(frame(10, 18, 40, 34, 'rx="4"') + text(26, 40, sign), sign)).toBe(sign);
});

test("a raised number is not taken for more digits", async () => {
  const power = `<text x="20" y="60" font-size="24">1.5×10<tspan dy="-8" font-size="15">30</tspan></text>`;
  const queries = ["1.5×10³⁰", "1030", "103", "10"].map((cue) => ({ text: cue, want: true }));
  const { answers } = await reader.read(await drawn(power), queries);

  expect(answers.map(({ seen }) => seen)).toEqual([true, false, false, false]);
});

test("a frame has the same lines whether it is looked at anew, or after another", async () => {
  const place = fc.record({ x: fc.integer({ min: 0, max: 900 }), y: fc.integer({ min: 10, max: 790 }) });
  const screenOf = (places) =>
    drawn(places.map(({ x, y }) => text(x, y, "Total 86.00") + frame(x - 3, y - 14, 90, 19)).join(""), {
      width: 1000,
      height: 800,
    });
  const spotsOf = ({ spots }) => spots.map(({ box, key }) => ({ box, key }));
  await fc.assert(
    fc.asyncProperty(fc.array(place, { minLength: 30, maxLength: 30 }), place, async (places, other) => {
      const earlier = atOnce(layOut(await screenOf([...places.slice(1), other])));
      const screen = await screenOf(places);
      expect(spotsOf(atOnce(layOut(screen, earlier)))).toEqual(spotsOf(atOnce(layOut(screen))));
    }),
    { seed: 1, numRuns: 8 },
  );
});
