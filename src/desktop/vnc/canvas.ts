import type { Box, Size } from "../../base/boxes.js";
import { MOST_MEGAPIXELS } from "../../base/size-limits.js";
import type { Frame } from "../../evidence/types.js";

const TILE = 64;
/** The first byte of a ZRLE tile. Those between give the size of a palette. */
const TILES = { raw: 0, solid: 1, mostPacked: 16, runs: 128 };

/** The server's screen, as far as its updates have told of it. A pixel is blue, green, red and a zero. */
export class Canvas {
  readonly width: number;
  readonly height: number;
  readonly #pixels: Uint32Array;

  constructor({ width, height }: Size) {
    if (width * height === 0 || width * height > MOST_MEGAPIXELS * 1e6)
      throw new Error(`has a screen of ${width}x${height}, which cannot be read`);
    this.width = width;
    this.height = height;
    this.#pixels = new Uint32Array(width * height);
  }

  snapshot(): Frame {
    return { width: this.width, height: this.height, pixels: Buffer.from(this.#pixels.slice().buffer) };
  }

  check({ x, y, width, height }: Box): void {
    if (x + width > this.width || y + height > this.height) throw new Error("sent pixels that are outside its screen");
  }

  drawRaw({ x, y, width, height }: Box, bytes: Buffer): void {
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++)
        this.#pixels[(y + row) * this.width + x + column] = bytes.readUIntLE(4 * (row * width + column), 3);
    }
  }

  copy(to: Box, from: { x: number; y: number }): void {
    this.check({ ...to, ...from });
    for (let count = 0; count < to.height; count++) {
      // Where the two overlap, no row may be written before it is read.
      const row = to.y > from.y ? to.height - 1 - count : count;
      const start = (from.y + row) * this.width + from.x;
      this.#pixels.copyWithin((to.y + row) * this.width + to.x, start, start + to.width);
    }
  }

  /** ZRLE, by section 7.7.6 of RFC 6143, once it is inflated. */
  drawTiles(box: Box, bytes: Buffer): void {
    const reader = new TileReader(bytes);
    for (let y = 0; y < box.height; y += TILE) {
      for (let x = 0; x < box.width; x += TILE) {
        const width = Math.min(TILE, box.width - x);
        const height = Math.min(TILE, box.height - y);
        const tile = reader.tile(width, height);
        for (let row = 0; row < height; row++)
          this.#pixels.set(tile.subarray(row * width, (row + 1) * width), (box.y + y + row) * this.width + box.x + x);
      }
    }
  }
}

/** A read past the end throws a RangeError. */
class TileReader {
  readonly #tile = new Uint32Array(TILE * TILE);
  #at = 0;

  constructor(private readonly bytes: Buffer) {}

  tile(width: number, height: number): Uint32Array {
    const tile = this.#tile.subarray(0, width * height);
    const kind = this.#byte();
    const palette = Array.from({ length: kind % TILES.runs }, () => this.#pixel());
    if (kind === TILES.raw) for (let at = 0; at < tile.length; at++) tile[at] = this.#pixel();
    else if (kind === TILES.solid) tile.fill(palette[0]!);
    else if (kind <= TILES.mostPacked) this.#unpack(tile, width, palette);
    else this.#runs(tile, palette);
    return tile;
  }

  #unpack(tile: Uint32Array, width: number, palette: number[]): void {
    const bits = palette.length <= 2 ? 1 : palette.length <= 4 ? 2 : 4;
    let byte = 0;
    for (let at = 0; at < tile.length; at++) {
      const used = ((at % width) * bits) % 8;
      if (used === 0) byte = this.#byte();
      tile[at] = palette[(byte >> (8 - bits - used)) & ((1 << bits) - 1)]!;
    }
  }

  #runs(tile: Uint32Array, palette: number[]): void {
    for (let at = 0; at < tile.length;) {
      const index = palette.length > 0 ? this.#byte() : undefined;
      const colour = index === undefined ? this.#pixel() : palette[index % TILES.runs]!;
      const length = index === undefined || index >= TILES.runs ? this.#runLength() : 1;
      tile.fill(colour, at, at + length);
      at += length;
    }
  }

  #runLength(): number {
    let length = 1;
    for (let byte = 255; byte === 255; length += byte) byte = this.#byte();
    return length;
  }

  #byte(): number {
    return this.bytes.readUInt8(this.#at++);
  }

  #pixel(): number {
    this.#at += 3;
    return this.bytes.readUIntLE(this.#at - 3, 3);
  }
}
