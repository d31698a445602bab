import { Cells } from "../cells.js";
import { Workspace, type Matrix } from "../workspace.js";
import { SIDE, type Portrait } from "./portrait.js";

/** A shape that is no text: an icon, an arrow, a check box or a part of a border. */
export const ICON = "icon";
/** Several characters, or one that is not listed. */
export const OTHER_TEXT = "other text";

const ASCII = Array.from({ length: 94 }, (_, at) => String.fromCodePoint(33 + at));
/** In the order of the network's outputs. */
export const KINDS: readonly string[] = [ICON, OTHER_TEXT, ...ASCII, ..."×÷±€£©", "..."];

/** For cells of 2, 4, 8, 16 and 32 pixels. */
const CHANNELS = [16, 32, 48, 64, 128];
const OUTPUTS = 112;
/** In pixels. The network is not told how much larger than this a shape is. */
const LARGE = 48;

const levels = [Cells.of(Array<{ runs: Uint32Array }>(SIDE).fill({ runs: Uint32Array.of(0, SIDE) }), square(SIDE))];
while (levels.length < CHANNELS.length) levels.push(levels.at(-1)!.coarser());
let shared: Workspace | undefined;

/** How likely a shape is to be each of the kinds. The layers are those of bench/model/characters/network.py. */
export function chancesOf(portrait: Portrait): number[] {
  const workspace = (shared ??= new Workspace("characters.bin"));
  workspace.reset();
  const blank = (level: number): Matrix => workspace.matrix(levels[level]!.count, CHANNELS[level]!);
  let values = workspace.addLayer(blank(0), inputOf(workspace, portrait), levels[0]!.neighbours(workspace));
  for (const level of [1, 2, 3, 4]) {
    values = workspace.addLayer(blank(level), values, levels[level - 1]!.within(levels[level]!, workspace));
    if (level <= 2) values = workspace.addLayer(workspace.copyOf(values), values, levels[level]!.neighbours(workspace));
  }
  const output = workspace.addLayer(workspace.matrix(1, OUTPUTS), values, levels[4]!.selves(workspace));
  const scores = [...workspace.floats(output).subarray(0, KINDS.length)];
  const best = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - best));
  const total = odds.reduce((a, b) => a + b);
  return odds.map((each) => each / total);
}

/** For each cell, its four pixels, and then a one and the shape's width and height. */
function inputOf(workspace: Workspace, { width, height, values }: Portrait): Matrix {
  const matrix = workspace.matrix(levels[0]!.count, 7);
  const input = workspace.floats(matrix);
  const sizes = [1, ...[width, height].map((length) => Math.log(Math.min(length, LARGE)) / Math.log(LARGE))];
  for (const [cell, place] of levels[0]!.places.entries()) {
    const first = 2 * (levels[0]!.rowOf(place) * SIDE + levels[0]!.columnOf(place));
    for (let corner = 0; corner < 4; corner++) {
      input[7 * cell + corner] = values[first + (corner & 1) + (corner >> 1) * SIDE]! / 255;
    }
    input.set(sizes, 7 * cell + 4);
  }
  return matrix;
}

function square(side: number): { x: number; y: number; width: number; height: number } {
  return { x: 0, y: 0, width: side, height: side };
}
