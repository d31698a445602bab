import fc from "fast-check";
import { expect, test } from "vitest";
import { choosePlace } from "../../../src/evidence/targets/choose-place.js";
import { placesOf, tagTarget } from "../../../src/evidence/targets/kinds.js";
import { anchorOf } from "../../../src/evidence/targets/near.js";
import { flat, lineAt } from "../../support/draw.js";

const NAMES = ["Kettle", "Bowl", "Teapot", "Ladle", "Whisk"];
const frame = flat(1200, 700);

function placeOf(lines, near) {
  const sorted = lines.toSorted((a, b) => a.box.y - b.box.y || a.box.x - b.box.x);
  const sight = { frame, lines: sorted, windows: [] };
  const target = tagTarget({ text: "Delete", near });
  return choosePlace({ name: '"Delete"', places: placesOf(sight, target) }, anchorOf(sight, target), undefined);
}

/** Where item number `at` has its name and its control. */
const LAYOUTS = {
  "beside each name": (at, gap) => [
    [20, 20 + at * (18 + gap)],
    [300 + 5 * gap, 20 + at * (18 + gap)],
  ],
  "before each name": (at, gap) => [
    [120, 20 + at * (18 + gap)],
    [20, 20 + at * (18 + gap)],
  ],
  "under each name": (at, gap) => [
    [20, 20 + at * (60 + gap)],
    [20, 42 + at * (60 + gap)],
  ],
  "in cards side by side": (at, gap) => [
    [20 + at * (120 + gap), 20],
    [20 + at * (120 + gap), 50 + gap],
  ],
};

test.each(Object.entries(LAYOUTS))("with a control %s, `near` takes its own or none", (_, layout) => {
  const has = fc.array(fc.boolean(), { minLength: 5, maxLength: 5 }).filter((each) => each.includes(true));
  const property = fc.property(has, fc.nat(4), fc.nat(50), (hasControl, row, gap) => {
    const items = NAMES.map((name, at) => layout(at, gap).map(([x, y], side) => lineAt(x, y, side ? "Delete" : name)));
    const place = placeOf(
      items.flatMap((item, at) => item.slice(0, hasControl[at] ? 2 : 1)),
      NAMES[row],
    );

    expect(place).toEqual(hasControl[row] ? items[row][1].box : expect.stringContaining('has no "Delete" of its own'));
  });
  fc.assert(property, { seed: 12, numRuns: 200 });
});
