import { afterAll, expect, test } from "vitest";
import { contains, middle } from "../../src/base/boxes.js";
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

const KEYS = [...'!"#$%&()*/0123456789:;?@[\\]{}~÷€ABCGMQRabegkr'];

test.each([
  [13, "normal"],
  [16, "bold"],
  [26, "normal"],
])("each of a keyboard's characters is seen on its own key, and on no other, at %i px", async (size, weight) => {
  const keyOf = (at) => ({ x: 70 * (at % 9), y: 70 * Math.floor(at / 9), width: 70, height: 70 });
  const keys = KEYS.map((sign, at) => {
    const { x, y } = keyOf(at);
    const border = `<rect x="${x + 2.5}" y="${y + 2.5}" width="65" height="65" rx="6" fill="none" stroke="#999"/>`;
    return border + text(x + 35, y + 42, sign, `font-size="${size}" font-weight="${weight}" text-anchor="middle"`);
  });
  const frame = await drawn(keys.join(""), { height: 420 });

  const { answers } = await reader.read(
    frame,
    KEYS.map((sign) => ({ text: sign, want: true })),
  );

  const signsAt = ({ places = [] }) =>
    new Set(places.map((place) => KEYS.find((_, at) => contains(keyOf(at), middle(place))).toLowerCase()));
  expect(answers.map((answer) => [...signsAt(answer)].join(""))).toEqual(KEYS.map((sign) => sign.toLowerCase()));
});

test.each(["()", "( )", "[]", "..", "..."])("%s is seen on a key", async (signs) => {
  expect(await sees(onKey(signs, 15, "normal"), signs, true)).toBe(true);
});

test.each([
  ["a check box", '<rect x="53.5" y="63.5" width="13" height="13" rx="2" fill="none" stroke="#555"/>', "[]"],
  ["a radio button", '<circle cx="60" cy="70" r="7" fill="none" stroke="#555"/>', "()"],
  ["a menu button", '<path d="M52 64h16M52 69h16M52 74h16" stroke="#333" stroke-width="2"/>', "="],
])("%s is not the sign that it is like", async (_, icon, signs) => {
  expect(await sees(icon, signs, true)).toBe(false);
});

test("absent() fails on a lone underscore, which only its place tells from a dash", async () => {
  expect(await sees(onKey("_", 15, "normal"), "_", false)).toBe(true);
});

test("absent() does not take an icon and the first letter of its label for that letter alone", async () => {
  const folder = '<path d="M21 58h6l2 3h7v10h-15z" fill="none" stroke="#222" stroke-width="2"/>';

  expect(await sees(folder + text(44, 70, "Desktop"), "D", false)).toBe(false);
});
