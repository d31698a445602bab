import { channel, contrast } from "../../pixels.js";
import type { Crop } from "./crop.js";
import { SAME_GROUND, commonest } from "./ground.js";

/** Of 255: the most that a gradient changes from one pixel to the next, and the least that is worth taking out. */
const SMOOTH = SAME_GROUND / 3;
const SLIGHT = SAME_GROUND / 4;
/** In pixels, each way. The tip of a letter that reaches into the margin is narrower than this. */
const TIP = 4;
/** In rows. What is thinner is a border, or the edge of a selection. */
const THINNEST_TONE = 3;
/** A blend of the margins must lay this much more of the crop bare than a flat ground does, and this much in all. */
const LEAST_GAIN = 1.25;
const LEAST_BARE = 0.2;

/** The top or bottom row of a crop. */
interface Margin {
  row: Uint32Array;
  usual: number;
  isShaded: boolean;
}

/** Takes a gradient out from under the text, as on Swing's buttons, or on a display that is drawn as lit from a corner. */
export function levelled(crop: Crop): Crop {
  const { width, height, pixels } = crop;
  const top = marginOf(pixels.subarray(0, width));
  const bottom = marginOf(pixels.subarray(-width));
  const marginsDiffer = contrast(top.usual, bottom.usual) > SLIGHT;
  let grounds = top.isShaded ? undefined : groundsByRow(crop, marginsDiffer);
  if (marginsDiffer || (top.isShaded && bottom.isShaded)) grounds ??= groundsByMargins(crop, [top, bottom]);
  if (!grounds) return crop;
  const level = grounds[(height >> 1) * width + (width >> 1)]!;
  const shifted = (pixel: number, ground: number, shift: number): number =>
    Math.max(0, Math.min(255, channel(pixel, shift) - channel(ground, shift) + channel(level, shift))) << shift;
  const flat = pixels.map((pixel, at) => {
    const ground = grounds[at]!;
    return shifted(pixel, ground, 16) | shifted(pixel, ground, 8) | shifted(pixel, ground, 0);
  });
  return { ...crop, pixels: flat };
}

function marginOf(row: Uint32Array): Margin {
  return { row, usual: commonest(row), isShaded: isShadedAlong(row) };
}

/** Each pixel's ground, where a row has only one. */
function groundsByRow({ width, height, pixels }: Crop, marginsDiffer: boolean): Uint32Array | undefined {
  const rows = Array.from({ length: height }, (_, y) => pixels.subarray(y * width, (y + 1) * width));
  const colours = coloursOfRows(rows, marginsDiffer);
  return colours && pixels.map((_, at) => colours[Math.floor(at / width)]!);
}

/** What both side margins have, or else, with an icon or a letter in one of them, each row's commonest colour. */
function coloursOfRows(rows: readonly Uint32Array[], marginsDiffer: boolean): number[] | undefined {
  const isSmooth = (grounds: number[], step: number): boolean =>
    grounds.every((each, y) => contrast(each, grounds[y - 1] ?? each) <= step);
  const margin = rows.map((row) => row[0]!);
  const isSteep = margin.some((each) => contrast(each, margin[rows.length >> 1]!) > SAME_GROUND / 2);
  const endsAgree = (row: Uint32Array): boolean => contrast(row[0]!, row.at(-1)!) <= SAME_GROUND / 2;
  if (rows.every(endsAgree) && isSteep && isSmooth(margin, SAME_GROUND)) return margin;
  if (!marginsDiffer) return undefined;
  const grounds = rows.map((row) => (endsAgree(row) ? row[0]! : commonest(row)));
  const isOneWidget = rows.filter(endsAgree).length > rows.length / 2;
  return isSmooth(grounds, SMOOTH) || (isOneWidget && isGlossy(grounds)) ? grounds : undefined;
}

/** It has two tones, as a button does that is drawn with a shine on its upper half. */
function isGlossy(grounds: readonly number[]): boolean {
  const [step, another] = [...grounds.keys()].filter(
    (y) => contrast(grounds[y]!, grounds[y - 1] ?? grounds[y]!) > SAME_GROUND,
  );
  return step !== undefined && another === undefined && Math.min(step, grounds.length - step) >= THINNEST_TONE;
}

/** Each pixel's ground as a blend of the margins above and below it, if that fits far better than one colour. */
function groundsByMargins({ width, height, pixels }: Crop, margins: Margin[]): Uint32Array | undefined {
  const [above, below] = margins.map(({ row, usual, isShaded }) =>
    isShaded ? withoutTips(row) : row.map(() => usual),
  );
  const grounds = pixels.map((_, at) =>
    blend(above![at % width]!, below![at % width]!, Math.floor(at / width) / (height - 1)),
  );
  const inner = pixels.subarray(width, -width);
  const nearness = (a: number, b: number): number => Math.max(0, 1 - contrast(a, b) / (2 * SLIGHT));
  const bareOn = (groundAt: (at: number) => number): number =>
    inner.reduce((sum, pixel, at) => sum + nearness(pixel, groundAt(width + at)), 0) / inner.length;
  const flat = Math.max(...margins.map(({ usual }) => bareOn(() => usual)));
  return bareOn((at) => grounds[at]!) >= Math.max(LEAST_BARE, LEAST_GAIN * flat) ? grounds : undefined;
}

/** Its small steps add up to another colour. The edge of a selection is one large step. */
function isShadedAlong(row: Uint32Array): boolean {
  const driftOf = (shift: number): number => {
    let drift = 0;
    for (let x = 1; x < row.length; x++) {
      if (contrast(row[x]!, row[x - 1]!) <= SMOOTH) drift += channel(row[x]!, shift) - channel(row[x - 1]!, shift);
    }
    return Math.abs(drift);
  };
  return contrast(row[0]!, row.at(-1)!) > SLIGHT && [0, 8, 16].some((shift) => driftOf(shift) > 2 * SLIGHT);
}

function withoutTips(row: Uint32Array): Uint32Array {
  return row.map((_, x) => {
    const reach = Math.min(TIP, x, row.length - 1 - x);
    return row.slice(x - reach, x + reach + 1).sort((a, b) => lightOf(a) - lightOf(b))[reach]!;
  });
}

function blend(from: number, to: number, share: number): number {
  const mixed = (shift: number): number =>
    Math.round((1 - share) * channel(from, shift) + share * channel(to, shift)) << shift;
  return mixed(16) | mixed(8) | mixed(0);
}

function lightOf(colour: number): number {
  return (channel(colour, 16) + channel(colour, 8) + channel(colour, 0)) / 3;
}
