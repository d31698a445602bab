import type { Box } from "../../../base/boxes.js";
import { contrast } from "../../pixels.js";
import type { Crop } from "./crop.js";

/** A part of a crop that has one background. */
export interface Ground extends Box {
  colour: number;
}

/** Colours this close are one background: it covers the gradient of a button or a title bar. */
export const SAME_GROUND = 24;
/** In pixels. What is narrower is a border. */
const NARROWEST_END = 3;

/** From left to right. A line has several backgrounds where a part of it is selected. */
export function groundsOf(crop: Crop): Ground[] {
  const main = mainGround(crop).ground;
  // Row 0 is the margin. It is outside a selection that the line's box takes in whole, and row 1 then shows that.
  const outer = blocksAlong(crop, 0, main);
  const inner = blocksAlong(crop, 1, main);
  const widthOf = (blocks: Ground[]): number => blocks.reduce((sum, block) => sum + block.width, 0);
  const grounds: Ground[] = [];
  let done = 0;
  for (const block of widthOf(outer) > widthOf(inner) ? outer : inner) {
    grounds.push({ ...main, x: done, width: block.x - done }, block);
    done = block.x + block.width;
  }
  return [...grounds, { ...main, x: done, width: crop.width - done }].filter((ground) => ground.width > 0);
}

function blocksAlong(crop: Crop, y: number, main: Ground): Ground[] {
  const { width, height, pixels } = crop;
  const blocks: Ground[] = [];
  for (let x = 0, end = 1; x < width; x = end++) {
    const colour = pixels[y * width + x]!;
    const isSame = (at: number): boolean => at < width && contrast(pixels[y * width + at]!, colour) <= SAME_GROUND / 4;
    // The soft tip of a tall letter may reach into the margin.
    while (isSame(end) || (y === 0 && end - x > 1 && (isSame(end + 1) || isSame(end + 2)))) end++;
    if (contrast(colour, main.colour) <= SAME_GROUND) continue;
    const columns = { x, y: 0, width: end - x, height, colour };
    const block = y === 0 && isUnderEnd(crop, columns) ? columns : blockAt(crop, columns);
    if (block) blocks.push(block);
  }
  return blocks;
}

/** These columns are at an end of the line, and their colour is all round them, as where a progress bar has just got to it. */
function isUnderEnd(crop: Crop, columns: Ground): boolean {
  const side = columns.x === 0 ? 0 : crop.width - 1;
  if (columns.width < NARROWEST_END || (side > 0 && columns.x + columns.width < crop.width)) return false;
  const foot = { ...columns, y: crop.height - 1, height: 1 };
  return shareOf(crop, foot) === 1 && shareOf(crop, { ...columns, x: side, width: 1 }) >= 0.5;
}

/** The rows of these columns that are a filled rectangle, if they are one and not a heavy letter. */
function blockAt(crop: Crop, columns: Ground): Ground | undefined {
  if (columns.width < 0.4 * crop.height) return undefined;
  // What is this wide is no letter, and may be shaded.
  const isTab = columns.width > 3 * crop.height;
  const leeway = isTab ? 2 * SAME_GROUND : SAME_GROUND;
  const filled = (y: number): boolean => shareOf(crop, { ...columns, y, height: 1 }, leeway) >= 0.4;
  const y = filled(0) ? 0 : 1;
  let end = crop.height;
  while (end > y && !filled(end - 1)) end--;
  const block = { ...columns, y, height: end - y };
  if (block.height < Math.max(y * 12, 0.8 * (crop.height - 2))) return undefined;
  if (shareOf(crop, block, isTab ? leeway : 4) < 0.5) return undefined;
  const side = (x: number): number => (x < 0 || x >= crop.width ? 0 : shareOf(crop, { ...block, x, width: 1 }));
  const left = block.x;
  const right = block.x + block.width - 1;
  const square = Math.min(side(left), side(right)) >= 0.6 && Math.max(side(left - 1), side(right + 1)) <= 0.15;
  return y === 0 || block.width > 2 * block.height || square ? block : undefined;
}

/** The share of the crop that shows its main background. Text leaves a good part bare, and a picture does not. */
export function bareShare(crop: Crop): number {
  return mainGround(crop).share;
}

function shareOf(
  { width: stride, pixels }: Crop,
  { x, y, width, height, colour }: Ground,
  within = SAME_GROUND,
): number {
  let count = 0;
  for (let row = y; row < y + height; row++) {
    for (let at = row * stride + x; at < row * stride + x + width; at++) {
      if (pixels[at] === colour || contrast(pixels[at]!, colour) <= within) count++;
    }
  }
  return count / (width * height);
}

/** The margin's colour, unless the margin is a border that the text touches. */
function mainGround(crop: Crop): { ground: Ground; share: number } {
  const { width, height, pixels } = crop;
  const margin = [...pixels.subarray(0, width), ...pixels.subarray(-width)];
  for (let y = 1; y < height - 1; y++) margin.push(pixels[y * width]!, pixels[(y + 1) * width - 1]!);
  const ground = { x: 0, y: 0, width, height, colour: commonest(margin) };
  const share = shareOf(crop, ground);
  if (share >= 0.3) return { ground, share };
  ground.colour = commonest(pixels);
  return { ground, share: shareOf(crop, ground) };
}

export function commonest(colours: Iterable<number>): number {
  const counts = new Map<number, number>();
  let best = 0;
  let most = 0;
  for (const colour of colours) {
    const count = (counts.get(colour) ?? 0) + 1;
    counts.set(colour, count);
    if (count > most) {
      best = colour;
      most = count;
    }
  }
  return best;
}
