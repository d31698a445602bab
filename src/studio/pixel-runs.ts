// How pictures go to the page. A PNG takes longer to make and to open than an app takes to answer a click.

/** Whole rows of a screen of this size, from the row `top` down. Each pixel is 0xRRGGBB, under a byte that is unused. */
export interface Rows {
  width: number;
  height: number;
  top: number;
  pixels: Uint32Array;
}

const HEAD = 4;
/** A run's length is in the top byte of its colour. */
const LONGEST_RUN = 255;

/** 32-bit numbers: the width, the height, the top row and the count of pixels, and then each run of one colour. */
export function packRows({ width, height, top, pixels }: Rows): Uint32Array {
  const packed = new Uint32Array(HEAD + pixels.length);
  packed.set([width, height, top, pixels.length]);
  let used = HEAD;
  for (let at = 0; at < pixels.length;) {
    const start = at;
    const colour = pixels[at++]!;
    const limit = Math.min(pixels.length, start + LONGEST_RUN);
    while (at < limit && pixels[at] === colour) at++;
    packed[used++] = ((at - start) << 24) | (colour & 0xffffff);
  }
  return packed.slice(0, used);
}

/** The rows as a canvas takes them: red, green, blue and alpha. */
export function unpackRows(packed: Uint32Array): Omit<Rows, "pixels"> & { rgba: Uint8ClampedArray<ArrayBuffer> } {
  const [width = 0, height = 0, top = 0, count = 0] = packed;
  const pixels = new Uint32Array(count);
  let at = 0;
  for (const run of packed.subarray(HEAD)) {
    const end = at + (run >>> 24);
    pixels.fill(0xff000000 | ((run & 0xff) << 16) | (run & 0xff00) | ((run >> 16) & 0xff), at, end);
    at = end;
  }
  return { width, height, top, rgba: new Uint8ClampedArray(pixels.buffer) };
}
