import fc from "fast-check";
import { expect, test } from "vitest";
import { atOnce } from "../../src/base/slices.js";
import { findEdges } from "../../src/evidence/ocr/layout/edges.js";
import { findLowShapes } from "../../src/evidence/ocr/passed-over/low-shapes.js";
import { flat } from "../support/draw.js";

const WIDTH = 60;
const HEIGHT = 500;
const blots = fc.array(
  fc.record({
    x: fc.nat(WIDTH - 8),
    y: fc.nat(HEIGHT - 1),
    width: fc.integer({ min: 1, max: 8 }),
    height: fc.nat(130),
  }),
  { maxLength: 8 },
);

function frameWith(boxes) {
  const frame = flat(WIDTH, HEIGHT);
  for (const { x, y, width, height } of boxes) {
    for (let row = y; row < Math.min(HEIGHT, y + height); row++)
      frame.pixels.fill(0, 4 * (row * WIDTH + x), 4 * (row * WIDTH + x + width));
  }
  return frame;
}

test("the shapes of a frame are the same whatever frame came before it", () => {
  fc.assert(
    fc.property(blots, blots, blots, (kept, gone, come) => {
      const before = atOnce(findEdges(frameWith([...kept, ...gone.slice(0, 1)])));
      const { rows } = atOnce(findEdges(frameWith([...kept, ...come.slice(0, 1)]), before));

      expect(atOnce(findLowShapes(rows, atOnce(findLowShapes(before.rows)))).shapes).toEqual(
        atOnce(findLowShapes(rows)).shapes,
      );
    }),
    { seed: 18, numRuns: 300 },
  );
});
