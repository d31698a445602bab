import fc from "fast-check";
import { expect, test } from "vitest";
import { choosePlace } from "../../../src/evidence/targets/choose-place.js";

const at = (x, y) => ({ x, y, width: 50, height: 12 });
const sought = (name, ...places) => ({ name, places });

test("in a table of any spacing, `near` takes the button in the label's own row", () => {
  const property = fc.property(
    fc.integer({ min: 16, max: 80 }),
    fc.integer({ min: 60, max: 900 }),
    fc.nat(4),
    (pitch, x, row) => {
      const buttons = [0, 1, 2, 3, 4].map((each) => at(x, each * pitch));
      expect(choosePlace(sought("B", ...buttons), sought("L", at(0, row * pitch)), undefined)).toBe(buttons[row]);
    },
  );
  fc.assert(property, { seed: 10 });
});

test.each([
  [sought("L", at(0, 50)), undefined, "equally near L"],
  [sought("L", at(0, 0), at(0, 100)), undefined, "`near` does not say where"],
  [sought("L"), undefined, "L, which B should be near, is not on the screen"],
  [undefined, 3, "there is no number 3"],
])("%j with nth %s is no guess", (near, nth, message) => {
  expect(choosePlace(sought("B", at(100, 0), at(100, 100)), near, nth)).toContain(message);
});
