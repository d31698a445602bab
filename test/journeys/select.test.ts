import { expect, test } from "vitest";
import { isSelected } from "../../src/journeys/select.js";

test("a pattern from the API chooses the same each time, whatever its flags", () => {
  const names = ["cart.ts", "cart_empty.ts", "home.ts"];
  const chosen = (filters) => names.filter((name) => isSelected(name, [], { tag: [], ...filters }));

  expect(chosen({ grep: /cart/g })).toEqual(["cart.ts", "cart_empty.ts"]);
  expect(chosen({ grepInvert: /cart/g })).toEqual(["home.ts"]);
});
