import fc from "fast-check";
import { expect, test } from "vitest";
import { contains } from "../../src/base/boxes.js";
import { messageOf } from "../../src/studio/pictures.js";
import { unpackRows } from "../../src/studio/pixel-runs.js";

const SIZE = { width: 100, height: 6 };
const COUNT = SIZE.width * SIZE.height;
const upTo = (max) => fc.integer({ min: 0, max });
const box = fc.record({ x: upTo(110), y: upTo(7), width: upTo(40), height: upTo(4) });
const strokes = fc.array(fc.tuple(upTo(2 ** 32 - 1), upTo(COUNT), upTo(COUNT)), { maxLength: 4 });

test("after each message the page has the frame's colours, and black where a secret is", () => {
  const changes = fc.array(fc.record({ strokes, hidden: fc.array(box, { maxLength: 1 }) }), { maxLength: 5 });
  const property = fc.property(changes, (all) => {
    const canvas = Buffer.alloc(4 * COUNT);
    const pixels = new Uint32Array(COUNT).fill(0x336699);
    let last;
    for (const { strokes, hidden } of all) {
      for (const stroke of strokes) pixels.fill(...stroke);
      const picture = { frame: { ...SIZE, pixels: Buffer.from(pixels.slice().buffer) }, hidden };
      const message = messageOf(picture, last);
      const rows = message && unpackRows(message);
      if (rows) canvas.set(rows.rgba, 4 * SIZE.width * rows.top);
      last = picture;

      const expected = Array.from(pixels, (colour, at) => {
        const place = { x: at % SIZE.width, y: Math.floor(at / SIZE.width) };
        return hidden.some((each) => contains(each, place)) ? 255 : (colour & 0xffffff) * 256 + 255;
      });
      expect(expected.map((_, at) => canvas.readUInt32BE(4 * at))).toEqual(expected);
      expect(picture.frame.pixels.equals(Buffer.from(pixels.buffer))).toBe(true);
    }
  });
  fc.assert(property, { seed: 21 });
});
