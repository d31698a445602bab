import { expect, test } from "vitest";
import { changedShare, isBlank } from "../../src/evidence/pixels.js";
import type { Frame } from "../../src/evidence/types.js";
import { flat } from "../support/draw.js";

function dotted(x: number, y: number, channel = 0): Frame {
  const frame = flat(70, 20);
  frame.pixels[4 * (y * 70 + x) + channel] = 254;
  return frame;
}

test("the changed share counts tiles, the cut ones at the edge too", () => {
  expect(changedShare(flat(70, 20), flat(70, 20))).toBe(0);
  expect(changedShare(flat(70, 20), dotted(69, 19))).toBe(1 / 10);
  expect(changedShare(dotted(0, 0), dotted(16, 0))).toBe(2 / 10);
  expect(changedShare(flat(70, 20), flat(70, 20, 0))).toBe(1);
  expect(changedShare(flat(70, 20), flat(20, 70))).toBe(1);
});

test("a box is blank when it has one colour inside the frame", () => {
  const frame = dotted(10, 10);
  expect(isBlank(frame, { x: 0, y: 0, width: 10, height: 20 })).toBe(true);
  expect(isBlank(frame, { x: 11, y: -50, width: 900, height: 900 })).toBe(true);
  expect(isBlank(frame, { x: -5, y: -5, width: 16, height: 16 })).toBe(false);
  expect(isBlank(frame, { x: 500, y: 0, width: 5, height: 5 })).toBe(true);
});

test("the unused byte is ignored, and the pixels need not be aligned", () => {
  const { pixels } = dotted(3, 3, 3);
  const frame = { width: 70, height: 20, pixels: Buffer.concat([Buffer.alloc(1), pixels]).subarray(1) };
  expect(changedShare(frame, flat(70, 20))).toBe(0);
  expect(isBlank(frame, { x: 0, y: 0, width: 70, height: 20 })).toBe(true);
});
