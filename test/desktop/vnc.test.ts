import { once } from "node:events";
import { createServer } from "node:net";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { Canvas } from "../../src/desktop/vnc/canvas.js";
import { VncClient } from "../../src/desktop/vnc/client.js";
import { vncDesktop } from "../../src/desktop/vnc/kind.js";
import { numbers } from "../../src/desktop/vnc/wire.js";
import { pixelsOf } from "../../src/evidence/pixels.js";

const signal = new AbortController().signal;
const pixel = (value) => [value & 255, (value >> 8) & 255, value >> 16];
const runLength = (length) => [...Array(Math.floor((length - 1) / 255)).fill(255), (length - 1) % 255];

/** One tile in each way that ZRLE has. */
function encodingsOf(width, colours) {
  const palette = [...new Set([...colours, 1, 2])];
  const runs = [];
  for (const colour of colours) {
    if (runs.at(-1)?.colour === colour) runs.at(-1).length++;
    else runs.push({ colour, length: 1 });
  }
  const bits = palette.length <= 2 ? 1 : palette.length <= 4 ? 2 : 4;
  const packed = Array.from({ length: colours.length / width }, (_, row) => {
    const digits = colours
      .slice(row * width, (row + 1) * width)
      .map((each) => palette.indexOf(each).toString(2).padStart(bits, "0"));
    return digits
      .join("")
      .match(/.{1,8}/g)
      .map((byte) => parseInt(byte.padEnd(8, "0"), 2));
  });
  const indexed = ({ colour, length }) =>
    length === 1 ? [palette.indexOf(colour)] : [128 + palette.indexOf(colour), runLength(length)];
  return [
    [0, colours.map(pixel)],
    [palette.length, palette.map(pixel), packed],
    [128, runs.map(({ colour, length }) => [pixel(colour), runLength(length)])],
    [128 + palette.length, palette.map(pixel), runs.map(indexed)],
  ].map((parts) => Buffer.from(parts.flat(Infinity)));
}

test("each kind of tile gives the pixels that it was made from", () => {
  const side = fc.integer({ min: 1, max: 64 });
  const runs = fc.array(
    fc.tuple(fc.constantFrom(1, 2, 0xffffff, 0x102030, 0xff0000), fc.integer({ min: 1, max: 600 })),
    { minLength: 1 },
  );
  const property = fc.property(side, side, runs, (width, height, some) => {
    const stream = some.flatMap(([colour, length]) => Array(length).fill(colour));
    const colours = Array.from({ length: width * height }, (_, at) => stream[at % stream.length]);
    for (const bytes of encodingsOf(width, colours)) {
      const canvas = new Canvas({ width, height });
      canvas.drawTiles({ x: 0, y: 0, width, height }, bytes);
      expect(pixelsOf(canvas.snapshot()).join()).toBe(colours.join());
    }
  });
  fc.assert(property, { seed: 20, numRuns: 60 });
});

test.each([
  [0, 1, [1, 1, 2]],
  [1, 0, [2, 3, 3]],
])("a copy from row %i to row %i may overlap", (from, to, rows) => {
  const canvas = new Canvas({ width: 1, height: 3 });
  canvas.drawRaw({ x: 0, y: 0, width: 1, height: 3 }, Buffer.from(Uint32Array.of(1, 2, 0xff000003).buffer));
  canvas.copy({ x: 0, y: to, width: 1, height: 2 }, { x: 0, y: from });
  expect([...pixelsOf(canvas.snapshot())]).toEqual(rows);
});

/** Opens a client on a server that says this, and then nothing. */
async function openOn(...parts) {
  const server = createServer((socket) =>
    socket
      .on("error", () => undefined)
      .resume()
      .write(Buffer.concat(parts.map((part) => Buffer.from(part)))),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const client = new VncClient(`127.0.0.1:${server.address().port}`);
  onTestFinished(() => {
    client.close();
    server.close();
  });
  await client.open(undefined, signal);
  return client;
}

const OLD_START = ["RFB 003.003\n", numbers(4, 1), numbers(2, 1, 1), Buffer.alloc(20)];
const update = (x, encoding, ...body) => [numbers(2, 0, 1, x, 0, 1, 1), numbers(4, encoding), ...body];

test("a server of version 3.3 with raw pixels is read, and is given up once it falls silent", async () => {
  const client = await openOn(...OLD_START, ...update(0, 0, [3, 2, 1, 9]));

  expect([...client.frame.pixels]).toEqual([3, 2, 1, 0]);
  await expect(client.sync()).rejects.toMatchObject({
    reason: "desktop-error",
    message: expect.stringContaining("did not answer in 10 s"),
  });
});

test.each([
  [["SSH-2.0-OpenSSH\r\n"], "does not speak VNC"],
  [["RFB 003.889\n", [2, 30, 33]], "only the security types 30, 33"],
  [["RFB 003.008\n", [0], numbers(4, 8), "Too many"], "refused the connection: Too many"],
  [[...OLD_START, ...update(5, 0)], "outside its screen"],
  [[...OLD_START, ...update(0, 16, numbers(4, 2), [1, 2])], "damaged"],
  [[...OLD_START, ...update(0, 7)], "encoding 7"],
])("a server that cannot be used is named with the cause (%#)", async (parts, why) => {
  await expect(openOn(...parts)).rejects.toMatchObject({
    reason: "desktop-error",
    message: expect.stringContaining(why),
  });
});

test("an address is a host and a port", () => {
  expect(["mac.local:5900", "[::1]:5901"].map(vncDesktop.parse)).toEqual(["mac.local:5900", "[::1]:5901"]);
  expect(() => vncDesktop.parse("mac:1")).toThrow("5901");
  for (const text of ["mac", ":5900", "vnc://mac:5900", "mac:70000"])
    expect(() => vncDesktop.parse(text)).toThrow("host and a port");
});
