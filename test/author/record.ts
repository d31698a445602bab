import { expect, test } from "vitest";
import { Gestures } from "../../src/author/record/gestures.js";
import { Transcriber } from "../../src/author/record/transcriber.js";
import { parseChord } from "../../src/dsl/keys.js";
import { tagCue } from "../../src/evidence/cues/kinds.js";
import { View } from "../../src/evidence/view.js";
import { typeText } from "../../src/index.js";
import { text } from "../support/draw.js";
import { captureOf, linesOf, viewParts } from "../support/drawn-app.js";

const key = (name, held = [], more = {}) => ({
  type: "key",
  keysym: parseChord(name)[0],
  unshifted: parseChord(name)[0],
  held,
  ...more,
});
const button = (number, x, time = 0, toX = x, held = []) => [
  { type: "down", button: number, point: { x, y: 5 }, time, held },
  { type: "up", button: number, point: { x: toX, y: 5 }, time, held },
];
const point = { x: 10, y: 5 };

test.each([
  [[key("Shift_L"), key("H", ["shift"]), key("u"), key("BackSpace"), key("i")], [{ text: "Hi" }]],
  [[key("dead_acute"), key("e"), key("EuroSign"), key("KP_7"), key("Cyrillic_a"), key("日")], [{ text: "é€7а日" }]],
  [
    [key("a", [], { isCapsLocked: true }), key("Tab"), key("BackSpace")],
    [{ text: "A" }, { chord: "Tab" }, { chord: "BackSpace" }],
  ],
  [
    [key("S", ["shift", "ctrl"], { unshifted: 0x73 }), key("ISO_Left_Tab", ["shift"]), key("Tab", ["alt"])],
    [{ chord: "ctrl+shift+s" }, { chord: "shift+Tab" }],
  ],
  [
    [button(1, 10), button(1, 11, 200), button(1, 10, 900)],
    [
      { type: "click", point, count: 2 },
      { type: "click", count: 1 },
    ],
  ],
  [
    [button(1, 10, 0, 90), button(3, 10)],
    [{ type: "drag", point, to: { x: 90 } }, { type: "rightClick" }],
  ],
  [
    [button(5, 10), button(5, 10), button(4, 10)],
    [
      { direction: "down", by: 2 },
      { direction: "up", by: 1 },
    ],
  ],
  [[button(1, 10, 0, 10, ["ctrl"])], [{ type: "otherClick", options: { modifiers: ["ctrl"] } }]],
  [[button(4, 10, 0, 10, ["ctrl"])], [{ type: "unsupported" }]],
])("inputs make gestures: %#", (inputs, expected) => {
  const gestures = new Gestures();

  expect(inputs.flat().flatMap((input) => gestures.take(input) ?? [])).toMatchObject(expected);
});

const form = (inside = "", more = "") =>
  captureOf(`${text(20, 30, "Welcome back")}${text(20, 79, "Pass phrase")}${text(20, 150, "Help")}${more}
    <rect x="130.5" y="60.5" width="220" height="28" fill="white" stroke="#888"/>${text(138, 79, inside)}`);

async function typed(words, after, known = {}, echoes = []) {
  const transcriber = new Transcriber(
    (capture, texts) => View.of(capture, texts.map(tagCue), viewParts()),
    new Map(Object.entries(known)),
  );
  const take = {
    gesture: { type: "type", text: words },
    before: await form(),
    began: 0,
    ended: 0,
    echoes: await Promise.all(echoes),
  };
  return {
    action: (await transcriber.add(take, await after, 0)).actions[0],
    found: Object.fromEntries(transcriber.found),
  };
}

test.each([
  ["dots", "walnut-4471", () => form("●●●●●●●●●●●")],
  ["stars", "walnut", () => form("******")],
  ["dots, and the same words elsewhere", "welcome", () => form("•••••••")],
  ["dots and a meter", "Strength99", () => form("••••••••••", text(140, 110, "Strength is low"))],
])("text that shows as %s becomes a secret, named for its field", async (_, words, after) => {
  expect(await typed(words, after())).toEqual({ action: typeText("$pass_phrase"), found: { pass_phrase: words } });
});

test("text that was never seen is a secret, though the next page has it", async () => {
  const { found } = await typed("admin", captureOf(linesOf("Signed in as", "admin")));

  expect(Object.values(found)).toEqual(["admin"]);
});

test("a secret takes the name that it is stored by, and never another's", async () => {
  expect(await typed("walnut", form("******"), { login: "walnut" })).toEqual({ action: typeText("$login"), found: {} });
  expect((await typed("walnut", form("******"), { pass_phrase: "other" })).action).toEqual(typeText("$pass_phrase_2"));
});

test.each([
  ["whole", "Blue mug", "Blue mug", () => [form("Blue mug")]],
  [
    "only by its end",
    "A long note that does not fit",
    "A long note that does not fit",
    () => [form("that does not fit")],
  ],
  ["just after the next key", "Kitchen", "Kitchen", () => [form(), form("Kitchen")]],
  ["with a dollar sign", "$cost $5", "$$cost $5", () => [form("$cost $5")]],
])("text that shows %s stays text", async (_, words, written, screens) => {
  const [after, ...echoes] = screens();

  expect(await typed(words, after, {}, echoes)).toEqual({ action: typeText(written), found: {} });
});
