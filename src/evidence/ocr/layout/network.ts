import { bottom, right, type Box } from "../../../base/boxes.js";
import type { Work } from "../../../base/slices.js";
import { contrast, pixelsOf } from "../../pixels.js";
import { Cells } from "../cells.js";
import { Workspace, type Matrix } from "../workspace.js";
import type { Edges } from "./edges.js";

/** The side of the coarsest cells. An area must start at a multiple of it. */
export const COARSEST = 16;
/** A pixel's score depends on none that is further from its coarsest cell than this. */
export const REACH = 64;
/** A score is the natural logarithm of the odds that an edge is text's, times this. */
export const SCORE_UNIT = 16;

/** For cells of 2, 4, 8 and 16 pixels. */
const CHANNELS = [16, 32, 32, 32];
const INPUTS = 8;
const STRENGTHS = Float32Array.from({ length: 256 }, (_, value) => Math.sqrt(value / 255));

/** A pass is paused between its layers, so each one that is under way has a workspace to itself. */
const idle: Workspace[] = [];

/**
 * Looks at the edges in `area`, and writes the scores of those in `kept` to `scores`, which has one for each pixel of
 * the frame. The layers are those of bench/model/finder/network.py.
 */
export function* scoreEdges({ frame, rows }: Edges, area: Box, kept: Box, scores: Int8Array): Work<void> {
  const levels = [Cells.of(rows, area)];
  if (levels[0]!.count === 0) return;
  while (levels.length < CHANNELS.length) levels.push(levels.at(-1)!.coarser());
  const workspace = idle.pop() ?? new Workspace("finder.bin");
  workspace.reset();
  const corners = levels[0]!.corners(area);
  const input = workspace.matrix(levels[0]!.count, INPUTS);
  describe(pixelsOf(frame), frame.width, corners, workspace.floats(input));
  const output = yield* runLayers(workspace, levels, input);
  store(workspace.floats(output), corners, kept, scores, frame.width);
  idle.push(workspace);
}

function* runLayers(workspace: Workspace, levels: readonly Cells[], input: Matrix): Work<Matrix> {
  const neighbours = levels.map((cells) => cells.neighbours(workspace));
  const blank = (level: number): Matrix => workspace.matrix(levels[level]!.count, CHANNELS[level]!);
  const refined = (values: Matrix, level: number): Matrix =>
    workspace.addLayer(workspace.copyOf(values), values, neighbours[level]!);

  const skips = [workspace.addLayer(blank(0), input, neighbours[0]!)];
  for (const level of [1, 2, 3]) {
    yield;
    const children = levels[level - 1]!.within(levels[level]!, workspace);
    skips.push(refined(workspace.addLayer(blank(level), skips[level - 1]!, children), level));
  }
  let values = refined(skips[3]!, 3);
  for (const level of [2, 1, 0]) {
    yield;
    const parents = levels[level + 1]!.around(levels[level]!, workspace);
    values = refined(workspace.addLayer(skips[level]!, values, parents), level);
  }
  return workspace.addLayer(blank(0), values, levels[0]!.selves(workspace));
}

/** For each cell, how far its four pixels are from those on their left, and then from those above them. */
function describe(pixels: Uint32Array, width: number, corners: Int32Array, input: Float32Array): void {
  for (let cell = 0; cell < corners.length / 2; cell++) {
    for (let pixel = 0; pixel < 4; pixel++) {
      const x = corners[2 * cell]! + (pixel & 1);
      const at = (corners[2 * cell + 1]! + (pixel >> 1)) * width + x;
      if (x >= width || at >= pixels.length) continue;
      if (x > 0) input[INPUTS * cell + pixel] = STRENGTHS[contrast(pixels[at]!, pixels[at - 1]!)]!;
      if (at >= width) input[INPUTS * cell + 4 + pixel] = STRENGTHS[contrast(pixels[at]!, pixels[at - width]!)]!;
    }
  }
}

/** The first four outputs of a cell are for its pixels. */
function store(output: Float32Array, corners: Int32Array, kept: Box, scores: Int8Array, width: number): void {
  const { x: left, y: top } = kept;
  const end = right(kept);
  const foot = bottom(kept);
  for (let cell = 0; cell < corners.length / 2; cell++) {
    for (let pixel = 0; pixel < 4; pixel++) {
      const x = corners[2 * cell]! + (pixel & 1);
      const y = corners[2 * cell + 1]! + (pixel >> 1);
      const score = Math.round(SCORE_UNIT * output[cell * CHANNELS[0]! + pixel]!);
      if (x >= left && x < end && y >= top && y < foot) scores[y * width + x] = Math.max(-127, Math.min(127, score));
    }
  }
}
