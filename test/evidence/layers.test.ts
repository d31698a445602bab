import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { packaged } from "../../src/base/paths.js";
import { Workspace } from "../../src/evidence/ocr/workspace.js";

const LANES = 16;
const weights = new Float32Array(new Uint8Array(readFileSync(packaged("models/finder.bin"))).buffer);
const rowsOf = (value, length, most) =>
  fc.array(fc.array(value, { minLength: length, maxLength: length }), { minLength: 1, maxLength: most });

const layers = fc
  .record({
    columns: fc.constantFrom(1, 7, 8, 16, 48, 128),
    taps: fc.constantFrom(1, 4, 9),
    least: fc.integer({ min: -9, max: 1 }),
  })
  .chain(({ columns, taps, least }) =>
    rowsOf(fc.integer({ min: least, max: least + 9 }), columns, 6).chain((input) =>
      fc.record({
        input: fc.constant(input),
        table: rowsOf(fc.nat(input.length), taps, 6),
        outputs: fc.constantFrom(16, 32, 48),
      }),
    ),
  );

/** One output of one cell, with every input taken in turn, in floats of 32 bits. */
function plainSum(input, cells, output) {
  const columns = input[0].length;
  const first = Math.floor(output / LANES) * LANES * cells.length * columns + (output % LANES);
  return cells
    .flatMap((cell) => input[cell - 1] ?? Array(columns).fill(0))
    .reduce((sum, value, at) => Math.fround(sum + Math.fround(Math.max(0, value) * weights[first + LANES * at])), 0);
}

test("a layer that skips the inputs which do not count gives the plain sum, to the last bit", () => {
  const workspace = new Workspace("finder.bin");
  const check = ({ input, table, outputs }) => {
    workspace.reset();
    const [values, taps] = [input, table].map((rows) => workspace.matrix(rows.length, rows[0].length));
    workspace.floats(values).set(input.flat());
    workspace.integers(taps).set(table.flat());
    const result = workspace.addLayer(workspace.matrix(table.length, outputs), values, taps);

    const sums = table.flatMap((cells) => Array.from({ length: outputs }, (_, at) => plainSum(input, cells, at)));
    expect([...workspace.floats(result)]).toEqual(sums);
  };
  fc.assert(fc.property(layers, check), { seed: 18, numRuns: 200 });
});
