import { expect, test } from "vitest";
import { Calm } from "../../src/session/calm.js";
import { flat } from "../support/draw.js";

const PLACE = { x: 0, y: 0, width: 40, height: 20 };

/** A white frame with one dark pixel in each of these rows. */
function marked(...rows) {
  const frame = flat(640, 640);
  for (const y of rows) frame.pixels.fill(0, 4 * 640 * y, 4 * 640 * y + 4);
  return frame;
}

function hasKept(frames, boxes = [PLACE]) {
  const calm = new Calm();
  for (const [at, frame] of frames) calm.note(frame, at);
  const [at, frame] = frames.at(-1);
  return calm.hasKept(boxes, frame, at);
}

// prettier-ignore
test.each([
  ["small changes elsewhere", [[0, marked()], [120, marked(300)], [200, marked(400)]], true],
  ["a change to it long before", [[0, marked(5)], [50, marked()], [250, marked(400)]], true],
  ["too short a time", [[0, marked()], [199, marked(400)]], false],
  ["a change to it that was undone", [[0, marked()], [100, marked(5)], [150, marked()], [300, marked(400)]], false],
  ["a change to it in the last frame", [[0, marked()], [300, marked(5)]], false],
  ["a large change elsewhere", [[0, marked()], [100, { ...marked(), pixels: marked().pixels.fill(0, 4 * 640 * 100) }], [250, marked()]], false],
])("whether a place has been steady, after %s", (_, frames, is) => expect(hasKept(frames)).toBe(is));

test("with no place, nothing is steady", () => {
  expect(
    hasKept(
      [
        [0, marked()],
        [300, marked(400)],
      ],
      [],
    ),
  ).toBe(false);
});
