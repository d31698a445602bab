import { expect, test } from "vitest";
import { pageOf } from "../../src/author/page.js";
import { targetAt } from "../../src/author/targets.js";
import { middle } from "../../src/base/boxes.js";
import { tagCue } from "../../src/evidence/cues/kinds.js";
import { loadFrame } from "../../src/evidence/image.js";
import { placesOf, tagTarget } from "../../src/evidence/targets/kinds.js";
import { View } from "../../src/evidence/view.js";
import { click } from "../../src/index.js";
import { tagAction } from "../../src/session/actions/kinds.js";
import { text } from "../support/draw.js";
import { captureOf, sessionOn, viewParts } from "../support/drawn-app.js";

const box = ({ x, y, width, height }, fill = "white") =>
  `<rect x="${x}.5" y="${y}.5" width="${width}" height="${height}" fill="${fill}" stroke="#888"/>`;
const at = (x, y, width = 200) => ({ x, y, width, height: 28 });
const FIELDS = { Password: at(170, 20), "Confirm password": at(170, 60), City: at(20, 130), Search: at(400, 130) };

/** Where a click on the target lands. */
async function clicked(observation, target) {
  const session = await sessionOn(async () => observation);
  return (await session.perform([tagAction(click(target))], 0)).points[0];
}

/** A form, and a list with a button in each row, `dx` and `dy` from the screen's corner. */
async function screen(dx = 0, dy = 0) {
  const form = [
    ...Object.values(FIELDS).map((each) => box(each)),
    ...[
      text(20, 39, "Password:"),
      text(20, 79, "Confirm password:"),
      text(20, 122, "City"),
      text(408, 149, "Search", 'fill="#777"'),
    ],
    ...[box(at(420, 20, 90), "#ddd"), text(448, 39, "Save"), box(at(520, 20, 90), "#ddd"), text(537, 39, "Save As")],
    ...["Teapot", "Napkin"].map((name, row) => text(20, 210 + 30 * row, name) + text(300, 210 + 30 * row, "Delete")),
    '<circle cx="560" cy="250" r="9"/>',
  ];
  const capture = await captureOf(
    `<rect width="100%" height="100%" fill="#f2f2f2"/><g transform="translate(${dx} ${dy})">${form.join("")}</g>`,
    { width: 760, height: 360 },
  );
  return { view: await View.of(capture, [], viewParts()), find: (target) => clicked(capture, target) };
}

test("a field is found by the label beside or above it, or the hint in it", async () => {
  const { find } = await screen();

  for (const [field, place] of Object.entries(FIELDS)) {
    const found = await find({ field });
    const meant = middle(place);
    expect(Math.hypot(found.x - meant.x, found.y - meant.y), field).toBeLessThan(3);
  }
  await expect(find({ field: "Teapot" })).rejects.toThrow("no field of its own is beside, below or around it");
});

test("a field is found inside the group that its label is the title of", async () => {
  const svg = text(20, 30, "Table") + box({ x: 20, y: 40, width: 400, height: 120 }, "#eee") + box(at(30, 50, 380));
  const capture = await captureOf(svg);

  expect((await clicked(capture, { field: "Table" })).y).toBeCloseTo(64, -1);
});

test("a label is the text that stands alone, and is never a guess", async () => {
  const { find } = await screen();

  expect((await find({ label: "Save" })).x).toBeLessThan(510);
  await expect(find({ label: "Delete" })).rejects.toThrow("2 times");
});

test("a button comes before a heading of the same words, but not before other text of its own size", async () => {
  const find = async (size) => {
    const svg =
      text(20, 40, "Sign in", `font-size="${size}"`) + box(at(20, 100, 90), "#ddd") + text(41, 119, "Sign in");
    const capture = await captureOf(svg);
    return clicked(capture, { label: "Sign in" });
  };

  expect((await find(22)).y).toBeGreaterThan(100);
  await expect(find(14)).rejects.toThrow("2 times");
});

test("a point is named by text, which finds it again once the window has moved", async () => {
  const { view } = await screen();
  const moved = await screen(70, 45);
  const nameOf = (x, y) => targetAt(view.scene, pageOf(view), { x, y });

  expect(nameOf(300, 34)).toEqual({ field: "Password" });
  expect(nameOf(560, 144)).toBe("Search");
  expect(nameOf(565, 34)).toBe("Save As");
  expect(nameOf(432, 34)).toEqual({ label: "Save" });
  expect(nameOf(320, 235)).toEqual({ text: "Delete", near: "Napkin" });
  expect(await moved.find(nameOf(560, 250))).toEqual({ x: 630, y: 295 });
});

test("in a real Qt window, a field is told from a list's row", async () => {
  const frame = await loadFrame(`${import.meta.dirname}/../evidence/fixtures/qt-2.png`);
  const view = await View.of(
    { frame, windows: [{ ...frame, x: 0, y: 0 }] },
    ["Ada Lowell", "Iron pan"].map(tagCue),
    viewParts(),
  );
  const targets = view.reading.answers.map(({ box }) => targetAt(view.scene, pageOf(view), middle(box)));

  expect(targets).toEqual([{ field: "Message name" }, "Iron pan"]);
  expect(placesOf(view.scene, tagTarget({ field: "Price" }))).toEqual([]);
});
