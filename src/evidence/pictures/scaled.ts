import type { Box } from "../../base/boxes.js";
import type { Work } from "../../base/slices.js";
import type { Frame } from "../types.js";
import type { Picture } from "./picture.js";

/** The screen's scale over the picture's, for each pair of the scales that desktops offer, the likeliest first. */
const SCALES = [2, 1 / 2, 1.5, 1 / 1.5, 1.25, 1 / 1.25, 3, 1 / 3, 1.75, 4 / 3, 3 / 4];
/** In pixels of the smaller of the two. An icon is drawn anew for each scale, and its edges fall within this. */
const BLOCK_PIXELS = 2;
const MOST_BLOCKS_ACROSS = 16;
/** Shares of the picture's own contrast: how far off a block may be, and all of them on average. */
const WORST = 0.42;
const AVERAGE = 0.085;
const FEWEST_BLOCKS = 25;
const MOST_PLACES = 50;

interface Block extends Box {
  /** Red, green and blue. */
  colour: number[];
}

/** Each place where the picture is on the screen at another scale, in reading order. It compares blocks' averages. */
export function* findScaled(frame: Frame, picture: Picture): Work<Box[]> {
  const sums = yield* sumsOf(frame);
  let best: { box: Box; error: number }[] = [];
  for (const scale of SCALES) {
    const found = yield* findAt(frame, sums, picture, scale);
    if (Math.min(...found.map(({ error }) => error)) < Math.min(...best.map(({ error }) => error))) best = found;
  }
  const least = Math.min(...best.map(({ error }) => error));
  // A twin is drawn as the best one is. What is only like it is further off.
  return best.filter(({ error }) => error <= 1.25 * least + 0.005).map(({ box }) => box);
}

function* findAt(
  frame: Frame,
  sums: Uint32Array,
  picture: Picture,
  scale: number,
): Work<{ box: Box; error: number }[]> {
  const { blocks, contrast } = blocksOf(picture, scale);
  const [width, height] = [picture.width, picture.height].map((side) => Math.round(side * scale)) as [number, number];
  const found: { box: Box; error: number }[] = [];
  if (blocks.length < FEWEST_BLOCKS || contrast === 0) return found;
  const stride = frame.width + 1;
  for (let y = 0; y + height <= frame.height && found.length < MOST_PLACES; y++) {
    for (let x = 0; x + width <= frame.width; x++) {
      const error = errorAt(sums, y * stride + x, stride, blocks, contrast);
      if (error > AVERAGE) continue;
      const place = { box: { x, y, width, height }, error };
      const twin = found.findIndex(({ box }) => Math.abs(box.x - x) < width / 2 && y - box.y < height / 2);
      if (twin < 0) found.push(place);
      else if (error < found[twin]!.error) found[twin] = place;
    }
    yield;
  }
  return found;
}

function errorAt(
  sums: Uint32Array,
  corner: number,
  stride: number,
  blocks: readonly Block[],
  contrast: number,
): number {
  let total = 0;
  for (const { x, y, width, height, colour } of blocks) {
    const top = 3 * (corner + y * stride + x);
    const under = top + 3 * height * stride;
    let off = 0;
    for (let channel = 0; channel < 3; channel++) {
      const sum =
        sums[under + 3 * width + channel]! -
        sums[under + channel]! -
        sums[top + 3 * width + channel]! +
        sums[top + channel]!;
      off = Math.max(off, Math.abs(sum / (width * height) - colour[channel]!));
    }
    total += off;
    if (off > WORST * contrast || total > AVERAGE * contrast * blocks.length) return Infinity;
  }
  return total / blocks.length / contrast;
}

/** The picture's opaque blocks, placed as on the screen. Ink and ground come in turn, so that a flat stretch fails at once. */
function blocksOf({ width, height, rgba }: Picture, scale: number): { blocks: Block[]; contrast: number } {
  const side = Math.ceil(Math.max(BLOCK_PIXELS / Math.min(1, scale), Math.max(width, height) / MOST_BLOCKS_ACROSS));
  const blocks: Block[] = [];
  for (let top = 0; top + side <= height; top += side) {
    for (let left = 0; left + side <= width; left += side) {
      const pixels = Array.from(
        { length: side * side },
        (_, at) => 4 * ((top + Math.floor(at / side)) * width + left + (at % side)),
      );
      if (pixels.some((at) => rgba[at + 3]! < 240)) continue;
      const colour = [0, 1, 2].map(
        (channel) => pixels.reduce((sum, at) => sum + rgba[at + channel]!, 0) / pixels.length,
      );
      const [x, y, right, bottom] = [left, top, left + side, top + side].map((edge) => Math.round(edge * scale)) as [
        number,
        number,
        number,
        number,
      ];
      blocks.push({ x, y, width: right - x, height: bottom - y, colour });
    }
  }
  const spanOf = (channel: number): number =>
    Math.max(...blocks.map(({ colour }) => colour[channel]!)) -
    Math.min(...blocks.map(({ colour }) => colour[channel]!));
  const channel = [0, 1, 2].reduce((a, b) => (spanOf(b) > spanOf(a) ? b : a));
  const sorted = blocks.sort((a, b) => a.colour[channel]! - b.colour[channel]!);
  return {
    blocks: sorted.map((_, at) => sorted[at % 2 ? sorted.length - 1 - (at >> 1) : at >> 1]!),
    contrast: spanOf(channel),
  };
}

/** For each corner between pixels, the sums of red, green and blue above it and to its left. */
function* sumsOf({ width, height, pixels }: Frame): Work<Uint32Array> {
  const stride = 3 * (width + 1);
  const sums = new Uint32Array(stride * (height + 1));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      for (let channel = 0; channel < 3; channel++) {
        const at = (y + 1) * stride + 3 * (x + 1) + channel;
        sums[at] =
          pixels[4 * (y * width + x) + 2 - channel]! + sums[at - 3]! + sums[at - stride]! - sums[at - stride - 3]!;
      }
    }
    yield;
  }
  return sums;
}
