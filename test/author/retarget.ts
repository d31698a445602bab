import { expect, test } from "vitest";
import { retarget } from "../../src/author/heal/retarget.js";
import { tagTarget } from "../../src/evidence/targets/kinds.js";
import { View } from "../../src/evidence/view.js";
import { text } from "../support/draw.js";
import { captureOf, viewParts } from "../support/drawn-app.js";

/** What a target has become on a screen of these buttons. `earlier` are the lines that the screen had. */
async function becomes(target, names, earlier?, others = []) {
  const widgets = names.map((name, at) => {
    const box = { x: 40, y: 20 + 60 * at, width: 200, height: 30 };
    return { role: "button", name, box, inView: box, surface: 0, enabled: true, focused: false };
  });
  const observation = await captureOf(widgets.map(({ box, name }) => text(60, box.y + 20, name)).join(""));
  const { scene } = await View.of({ ...observation, tree: { widgets } }, [], viewParts());
  const given = { scene, others, earlier: earlier && { lines: earlier, points: [] } };
  return retarget(tagTarget(target), "click", given)?.target;
}

test.each([
  ["Save", ["Save changes", "Help"], undefined, "Save changes"],
  ["Colour", ["Color", "Help"], undefined, "Color"],
  ["Save", ["Keep", "Help"], ["Save", "Help"], "Keep"],
  [{ role: "link", name: "Help" }, ["Save", "Help"], undefined, { role: "button", name: "Help" }],
])("%j, among %j, has been renamed or moved", async (target, names, earlier, expected) => {
  expect(await becomes(target, names, earlier)).toEqual(expected);
});

test.each([
  ["two are like it", "Save", ["Save draft", "Save all"]],
  ["none is like it, and the old screen is unknown", "Save", ["Keep", "Help"]],
  ["its number differs", "Page 1", ["Page 2"]],
  ["the one like it was there before", "Save", ["Save as"], ["Save", "Save as"]],
  ["two are new", "Save", ["Keep", "Print"], ["Save"]],
  ["the new one deletes", "Save", ["Delete"], ["Save"]],
  ["the new one says not to", "Save", ["Don't save"], ["Save"]],
  ["the step presses the other one too", "Save", ["Save all"], undefined, ["Save all"]],
  ["its row has gone", { text: "Edit", near: "Mug" }, ["Edit"]],
])("a target is not mended from the tree where %s", async (_, ...args) => {
  expect(await becomes(...args)).toBeUndefined();
});
