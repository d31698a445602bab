import type { Box } from "../../../base/boxes.js";
import { inRows, type Work } from "../../../base/slices.js";

/** Edge pixels that touch: a glyph, a few glyphs, an icon or a border. */
export interface Shape extends Box {
  /** Its pixel count. */
  area: number;
  /** The row, start and end of each of its runs, in turn, from the top. */
  runs: number[];
}

/** Disjoint sets of the numbers below a count. A set's root is its lowest member. */
export class Sets {
  private readonly parents: Uint32Array;

  constructor(count: number) {
    this.parents = new Uint32Array(count);
    for (let at = 0; at < count; at++) this.parents[at] = at;
  }

  root(member: number): number {
    const { parents } = this;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]!]!;
    return member;
  }

  join(a: number, b: number): void {
    const rootA = this.root(a);
    const rootB = this.root(b);
    this.parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
  }
}

/**
 * Joins runs that touch. `rows` holds each row's starts and ends, from row `top` down. A shape that is taller than `tallest`
 * is left out.
 */
export function* findShapes(rows: readonly ArrayLike<number>[], top = 0, tallest = Infinity): Work<Shape[]> {
  const sets = new Sets(rows.reduce((count, row) => count + row.length / 2, 0));
  const firsts = [0];
  yield* inRows(rows.length, (y) => {
    if (y > 0) joinRows(sets, rows[y - 1]!, firsts[y - 1]!, rows[y]!, firsts[y]!);
    firsts.push(firsts[y]! + rows[y]!.length / 2);
  });
  const shapes: Shape[] = [];
  const shapeOfRoot = new Uint32Array(firsts.at(-1)!);
  const collect = (row: ArrayLike<number>, first: number, y: number): void => {
    for (let at = 0; at < row.length; at += 2) {
      const run = first + at / 2;
      const start = row[at]!;
      const end = row[at + 1]!;
      const root = sets.root(run);
      if (root === run) shapeOfRoot[root] = shapes.push({ x: start, y, width: 0, height: 0, area: 0, runs: [] }) - 1;
      const shape = shapes[shapeOfRoot[root]!]!;
      shape.height = y + 1 - shape.y;
      if (shape.height > tallest) continue;
      const right = Math.max(shape.x + shape.width, end);
      shape.x = Math.min(shape.x, start);
      shape.width = right - shape.x;
      shape.area += end - start;
      shape.runs.push(y, start, end);
    }
  };
  yield* inRows(rows.length, (y) => collect(rows[y]!, firsts[y]!, top + y));
  return shapes.filter(({ height }) => height <= tallest);
}

function joinRows(
  sets: Sets,
  above: ArrayLike<number>,
  firstAbove: number,
  row: ArrayLike<number>,
  first: number,
): void {
  for (let a = 0, b = 0; a < above.length && b < row.length;) {
    if (above[a]! <= row[b + 1]! && row[b]! <= above[a + 1]!) sets.join(firstAbove + a / 2, first + b / 2);
    if (above[a + 1]! < row[b + 1]!) a += 2;
    else b += 2;
  }
}
