import fc from "fast-check";
import { expect, test } from "vitest";
import { atOnce } from "../../src/base/slices.js";
import { compare } from "../../src/evidence/pictures/compare.js";
import { findPicture } from "../../src/evidence/pictures/find.js";
import { cut } from "../../src/evidence/pictures/picture.js";

function screenWith(stamp, ...places) {
  const frame = { width: 120, height: 80, pixels: Buffer.alloc(120 * 80 * 4, 230) };
  for (const { x, y } of places) {
    for (const [at, isInk] of stamp.entries()) {
      const start = ((y + (at >> 3)) * 120 + x + (at & 7)) * 4;
      if (isInk || at % 9 === 0) frame.pixels.fill(20, start, start + 4);
    }
  }
  return frame;
}

const stamps = fc.array(fc.boolean(), { minLength: 64, maxLength: 64 });

test("a picture cut from a screen is found at each place where it is, and nowhere once it has gone", () => {
  const property = fc.property(stamps, fc.nat(40), fc.nat(72), (stamp, x, y) => {
    const boxes = [x, x + 72].map((left) => ({ x: left, y, width: 8, height: 8 }));
    const frame = screenWith(stamp, ...boxes);
    expect(atOnce(findPicture(frame, cut(frame, boxes[0])))).toEqual(boxes);
    expect(atOnce(findPicture(screenWith(stamp), cut(frame, boxes[0])))).toEqual([]);
  });
  fc.assert(property, { seed: 11, numRuns: 40 });
});

test("a comparison minds a pale tint and the size, and cannot be masked away", () => {
  const box = { x: 0, y: 0, width: 20, height: 20 };
  const flat = (colour) => cut({ width: 20, height: 20, pixels: Buffer.alloc(1600, Buffer.from(colour, "hex")) }, box);
  const white = flat("ffffff00");

  expect(compare(flat("fefefe00"), white, [], 0)).toBeUndefined();
  expect(compare(flat("e0e0ff00"), white, [], 0).how).toBe("400 pixels differ (100%)");
  expect(compare({ ...white, height: 10 }, white, [], 0).how).toBe("it is 20x10, not 20x20");
  expect(compare(white, white, [box], 0).how).toContain("nothing to compare");
});
