import { expect, test } from "vitest";
import { labelTarget } from "../../../src/evidence/targets/label.js";
import { inMenuBar } from "../../../src/evidence/targets/menu-bar.js";
import { flat } from "../../support/draw.js";

function lineOf(y, gap, ...texts) {
  const words = texts.map((text, at) => ({ text, box: { x: 10 + at * (30 + gap), y, width: 30, height: 16 } }));
  return { text: texts.join(" "), box: { x: 10, y, width: texts.length * (30 + gap) - gap, height: 16 }, words };
}

/** The rows of the places that "Task" may mean, under a first row whose words are `gap` apart. */
function rowsMeant(gap, isMenu) {
  const lines = [lineOf(5, gap, "File", "Task", "Help"), lineOf(90, 0, "Task")];
  const scene = { frame: flat(400, 300), lines, windows: [{ x: 0, y: 0, width: 400, height: 300, title: "Timer" }] };
  const places = labelTarget.find({ kind: "label", text: "Task" }, { scene, isMenu });
  return (isMenu ? inMenuBar(scene, places) : places).map(({ y }) => y);
}

test.each([10, 13, 20])("a menu is taken from a bar with gaps of %i px, before a column of its name", (gap) => {
  expect(rowsMeant(gap, true)).toEqual([5]);
});

test("a word of a heading is no menu, and a plain click still takes the text that stands alone", () => {
  expect(rowsMeant(4, true)).toEqual([90]);
  expect(rowsMeant(13, false)).toEqual([90]);
});
