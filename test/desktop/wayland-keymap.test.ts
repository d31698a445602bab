import fc from "fast-check";
import { expect, test } from "vitest";
import { Keymap } from "../../src/desktop/wayland/keymap.js";
import { keysymOfChar } from "../../src/dsl/keys.js";

test("the first character of any text has a key, and no two characters share one", () => {
  const texts = fc.string({ unit: "grapheme", minLength: 1, maxLength: 120, size: "max" });
  const isExact = (text) => {
    const keysyms = [...new Set([...text].map(keysymOfChar))];
    const keymap = new Keymap(keysyms);
    const keys = keysyms.map((keysym) => keymap.find(keysym));
    const found = keys
      .filter(Boolean)
      .map(({ code, shifted = false, isLent = false }) => String([code, shifted, isLent]));

    expect(keys[0]).toBeDefined();
    expect(new Set(found).size).toBe(found.length);
  };
  fc.assert(fc.property(texts, isExact), { seed: 20 });
});
