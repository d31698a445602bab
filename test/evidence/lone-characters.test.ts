import { afterAll, expect, test } from "vitest";
import { createReader } from "../../src/evidence/ocr/reader.js";
import { drawn, text } from "../support/draw.js";

const reader = createReader();
afterAll(() => reader.close());

const sees = async (svg, cue, want) => (await reader.read(await drawn(svg), [{ text: cue, want }])).answers[0].seen;
const onKey = (sign, size, weight) =>
  `<rect x="10.5" y="10.5" width="170" height="130" rx="6" fill="none" stroke="#999"/>` +
  text(95, 85, sign, `font-size="${size}" font-weight="${weight}" text-anchor="middle"`);

test.each([..."=+-×÷~x0", "----"])("absent() fails on a lone %s on a large key, and on no other sign", async (sign) => {
  for (const [size, weight] of [
    [13, "normal"],
    [16, "bold"],
    [26, "normal"],
  ]) {
    const key = onKey(sign, size, weight);
    expect(await sees(key, sign, false), `${size} px`).toBe(true);
    expect(await sees(key, sign === "=" ? "+" : "=", false), `${size} px`).toBe(false);
  }
});

test("absent() fails on a large zero that is drawn with a hairline", async () => {
  expect(await sees('<ellipse cx="60" cy="70" rx="15" ry="25" fill="none" stroke="#555"/>', "0", false)).toBe(true);
});

test("a radio button is no zero", async () => {
  expect(await sees('<circle cx="60" cy="70" r="7" fill="none" stroke="#555"/>', "0", true)).toBe(false);
});

test.each([12, 14, 20])("a tilde is not taken for a minus, nor a minus for a tilde, at %i px", async (size) => {
  expect(await sees(onKey("~", size, "normal"), "-", true)).toBe(false);
  expect(await sees(onKey("−", size, "normal"), "~", false)).toBe(false);
});
