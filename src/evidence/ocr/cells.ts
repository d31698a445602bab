import { bottom, right, type Box } from "../../base/boxes.js";
import type { EdgeRow } from "./layout/edges.js";
import type { Matrix, Workspace } from "./workspace.js";

/** The squares of one size that have an edge in them. They are numbered from 1, and a network computes no others. */
export class Cells {
  /** Where each is in `numbers`. */
  readonly places: number[] = [];
  /** A grid with a margin of one, and 0 where there is no cell. */
  private readonly numbers: Int32Array;
  private readonly stride: number;

  private constructor(
    private readonly columns: number,
    private readonly rows: number,
  ) {
    this.stride = columns + 2;
    this.numbers = new Int32Array(this.stride * (rows + 2));
  }

  /** Squares of two pixels. */
  static of(edges: readonly Pick<EdgeRow, "runs">[], area: Box): Cells {
    const cells = new Cells(Math.ceil(area.width / 2), Math.ceil(area.height / 2));
    for (let y = area.y; y < bottom(area); y++) {
      const { runs } = edges[y]!;
      for (let at = 0; at < runs.length; at += 2) {
        const end = Math.min(runs[at + 1]!, right(area)) - area.x;
        for (let x = Math.max(0, runs[at]! - area.x); x < end; x = (x | 1) + 1) cells.add(x >> 1, (y - area.y) >> 1);
      }
    }
    return cells;
  }

  get count(): number {
    return this.places.length;
  }

  columnOf(place: number): number {
    return (place % this.stride) - 1;
  }

  rowOf(place: number): number {
    return Math.floor(place / this.stride) - 1;
  }

  /** For squares of two pixels: the x and y of each one's first pixel, in turn. */
  corners(area: Box): Int32Array {
    const corners = new Int32Array(2 * this.count);
    for (let cell = 0; cell < this.count; cell++) {
      corners[2 * cell] = area.x + 2 * this.columnOf(this.places[cell]!);
      corners[2 * cell + 1] = area.y + 2 * this.rowOf(this.places[cell]!);
    }
    return corners;
  }

  /** Squares of twice the side. */
  coarser(): Cells {
    const cells = new Cells(Math.ceil(this.columns / 2), Math.ceil(this.rows / 2));
    for (const place of this.places) cells.add(this.columnOf(place) >> 1, this.rowOf(place) >> 1);
    return cells;
  }

  /** For each cell, itself and the eight around it. */
  neighbours(workspace: Workspace): Matrix {
    const steps = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => down * this.stride + across));
    return this.tableOf(workspace, this.places, steps);
  }

  selves(workspace: Workspace): Matrix {
    return this.tableOf(workspace, this.places, [0]);
  }

  /** For each of the coarser cells, the four of these that are in it. */
  within(coarser: Cells, workspace: Workspace): Matrix {
    const corners = coarser.places.map((place) => this.placeOf(2 * coarser.columnOf(place), 2 * coarser.rowOf(place)));
    return this.tableOf(workspace, corners, [0, 1, this.stride, this.stride + 1]);
  }

  /** For each of the finer cells, the one of these that it is in. */
  around(finer: Cells, workspace: Workspace): Matrix {
    const places = finer.places.map((place) => this.placeOf(finer.columnOf(place) >> 1, finer.rowOf(place) >> 1));
    return this.tableOf(workspace, places, [0]);
  }

  private tableOf(workspace: Workspace, places: readonly number[], steps: readonly number[]): Matrix {
    const matrix = workspace.matrix(places.length, steps.length);
    lookUp(this.numbers, new Int32Array(places), new Int32Array(steps), workspace.integers(matrix));
    return matrix;
  }

  private placeOf(column: number, row: number): number {
    return (row + 1) * this.stride + column + 1;
  }

  private add(column: number, row: number): void {
    const place = this.placeOf(column, row);
    if (this.numbers[place] === 0) this.numbers[place] = this.places.push(place);
  }
}

function lookUp(numbers: Int32Array, places: Int32Array, steps: Int32Array, table: Int32Array): void {
  for (let row = 0, at = 0; row < places.length; row++) {
    for (let tap = 0; tap < steps.length; tap++) table[at++] = numbers[places[row]! + steps[tap]!]!;
  }
}
