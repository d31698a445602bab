import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sharp, { type Sharp } from "sharp";
import { afterAll, expect, test } from "vitest";
import { UsageError } from "../../src/base/errors.js";
import { encodePng, loadFrame } from "../../src/evidence/image.js";

const folder = mkdtempSync(join(tmpdir(), "cuestep-image-"));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name: string, data: Buffer | string): string {
  writeFileSync(join(folder, name), data);
  return join(folder, name);
}

const filled = (background: string): Sharp => sharp({ create: { width: 3, height: 2, channels: 4, background } });

test.each([
  ["colour", filled("#102030").removeAlpha().png(), [0x30, 0x20, 0x10]],
  ["palette", filled("#102030").png({ palette: true }), [0x30, 0x20, 0x10]],
  ["16-bit", filled("#102030").toColourspace("rgb16").png(), [0x30, 0x20, 0x10]],
  ["grey", filled("#404040").toColourspace("b-w").png(), [0x40, 0x40, 0x40]],
  ["16-bit grey", filled("#ffffff").toColourspace("grey16").png(), [255, 255, 255]],
  ["transparent", filled("#00000000").png(), [255, 255, 255]],
  ["WebP", filled("#102030").webp({ lossless: true }), [0x30, 0x20, 0x10]],
])("a %s image loads as blue, green, red", async (name, image, colour) => {
  const { width, height, pixels } = await loadFrame(saved(name, await image.toBuffer()));
  expect([width, height, pixels.length, ...pixels.subarray(20, 23)]).toEqual([3, 2, 24, ...colour]);
});

const screenshot = readFileSync(join(import.meta.dirname, "fixtures/qt-2.png"));

test.each([
  [join(folder, "missing.png"), "no such file"],
  [folder, "a folder"],
  [saved("empty.png", ""), "not an image"],
  [saved("text.png", "hello"), "not an image"],
  [saved("cut.png", screenshot.subarray(0, screenshot.length / 2)), "cut short"],
  [saved("huge.svg", '<svg width="9000" height="9000"/>'), "9000x9000 is over the limit of 36 megapixels"],
])("a bad file is refused by name (%#)", async (path, reason) => {
  const error = (await loadFrame(path).catch((thrown: unknown) => thrown)) as Error;
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain(path);
  expect(error.message).toContain(reason);
});

test("a PNG has the boxes blacked out, clipped, and the frame is left alone", async () => {
  const frame = { width: 3, height: 2, pixels: Buffer.alloc(24, Buffer.from([3, 2, 1, 0])) };
  const png = await encodePng(frame, [{ x: 1.5, y: -4, width: 9, height: 5 }]);
  const kept = [1, 2, 3];
  const black = [0, 0, 0];
  expect([...(await sharp(png).raw().toBuffer())]).toEqual([kept, black, black, kept, kept, kept].flat());
  expect(frame.pixels).toEqual(Buffer.alloc(24, Buffer.from([3, 2, 1, 0])));
});
