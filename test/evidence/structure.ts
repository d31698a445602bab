import fc from "fast-check";
import { expect, test } from "vitest";
import { tagCue } from "../../src/evidence/cues/kinds.js";
import { unmet } from "../../src/evidence/explain.js";
import { columnsOf, isInOrder } from "../../src/evidence/text/order.js";
import { findCue } from "../../src/evidence/text/match.js";
import { rowAround } from "../../src/evidence/text/structure.js";
import { View } from "../../src/evidence/view.js";
import { absent } from "../../src/index.js";
import { lineAt, text } from "../support/draw.js";
import { captureOf, viewParts } from "../support/drawn-app.js";

const cells = (y, ...texts) => texts.map((each, at) => text(30 + 150 * at, y, each)).join("");
const SCREEN = await captureOf(
  [
    cells(30, "Apple pie", "Bakery", "4.75"),
    cells(55, "Blue mug", "Kitchen", "8.50"),
    cells(80, "Apple", "Fruit", "1.10"),
    cells(105, "Blue mug", "Hall", "18.50"),
    cells(130, "Pear", "Fruit", "3.20"),
    cells(190, "Subtotal 25", "Tax 3"),
    cells(220, "Owner: Ada", "Status: Open"),
    cells(270, "No order shipped"),
  ].join(""),
);

async function whyUnmet(written) {
  const cues = [tagCue(written)];
  return unmet(cues, await View.of(SCREEN, cues, viewParts())).join(" ");
}

test.each([
  { row: ["Blue mug", "8.50"], count: 1 },
  { row: [/^Pear/m, "Fruit", "3.20"] },
  absent({ row: ["Pear", "8.50"] }),
  { inOrder: ["Apple pie", "Apple", "Pear"] },
  { inOrder: ["Blue mug", "Apple", "Blue mug"] },
  { text: "Blue mug", count: 2 },
  { text: "Apple", exact: true, count: 1 },
  { text: "Plum", count: 0 },
  { text: "8.50", near: "Blue mug" },
  { text: "Open", near: "Status" },
  absent({ text: "Order shipped", exact: true }),
])("%j holds", async (cue) => {
  expect(await whyUnmet(cue)).toBe("");
});

test.each([
  [{ row: ["8.50", "Blue mug"] }, 'reads "Blue mug Kitchen 8.50"'],
  [{ row: ["Pear", "1.10"] }, 'The row of "Pear" reads "Pear Fruit 3.20"'],
  [{ row: ["Blue mug", "8.50"], count: 2 }, "shows once, not 2 times"],
  [absent({ row: ["Blue mug", "18.50"] }), "The screen shows the row"],
  [{ inOrder: ["Pear", "Apple"] }, 'the screen has "Apple", "Pear"'],
  [{ inOrder: ["Blue mug", "Apple"] }, 'the screen has "Blue mug", "Apple", "Blue mug"'],
  [{ inOrder: ["Pear", "3.20"] }, "From the top down"],
  [{ inOrder: ["Apple", "Plum"] }, '"Plum" is not on the screen'],
  [{ text: "Blue mug", count: 1 }, "shows 2 times, not once"],
  [{ text: "Pear", count: 0 }, "The screen shows"],
  [{ text: "Order shipped", exact: true }, 'It has "No order shipped"'],
  [{ text: "1.10", near: "Pear" }, 'reads "Pear Fruit 3.20"'],
  [{ text: "3", near: "Subtotal" }, "does not show"],
  [{ text: "Open", near: "Owner" }, "does not show"],
  [{ text: "Ada", near: "Status" }, "does not show"],
  [absent({ text: "8.50", near: "Plum" }), 'since "Plum" is not on the screen'],
  [absent({ text: "Plum", in: { window: "Basket" } }), 'no window has "Basket" in its title'],
])("%j does not hold: %s", async (cue, says) => {
  expect(await whyUnmet(cue)).toContain(says);
});

const NAMES = ["ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen", "ibis"];
const some = (least, most) => fc.shuffledSubarray(NAMES, { minLength: least, maxLength: most });

test("texts are a row only if they are on one, from left to right", () => {
  const property = fc.property(some(9, 9), some(2, 3), (grid, row) => {
    const lines = grid.map((name, at) => lineAt(120 * (at % 3), 20 * Math.floor(at / 3), name));
    const places = row.map((name) => grid.indexOf(name));
    const isRow = places.every(
      (at, nth) => nth === 0 || (at > places[nth - 1] && Math.floor(at / 3) === Math.floor(places[0] / 3)),
    );

    for (const [at, name] of row.entries())
      expect(Boolean(rowAround(lines, row, at, findCue(lines, name).next().value))).toBe(isRow);
  });
  fc.assert(property, { seed: 14, numRuns: 400 });
});

test("texts are in order only if each is under the one before", () => {
  const property = fc.property(some(9, 9), some(2, 4), (list, texts) => {
    const lines = list.map((name, at) => lineAt(0, 20 * at, name));
    const found = texts.map((name) => [...findCue(lines, name)]);
    const isSorted = texts.every((name, at) => at === 0 || list.indexOf(name) > list.indexOf(texts[at - 1]));

    expect(columnsOf(lines, texts, found).every((column) => isInOrder(column, texts))).toBe(isSorted);
  });
  fc.assert(property, { seed: 14, numRuns: 400 });
});
