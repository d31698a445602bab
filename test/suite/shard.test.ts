import fc from "fast-check";
import { expect, test } from "vitest";
import { merge } from "../../src/outputs/merge.js";
import { statusOf, summarise } from "../../src/outputs/summary.js";
import { assign } from "../../src/suite/shard.js";

const journeys = fc.uniqueArray(fc.record({ name: fc.string({ minLength: 1 }), steps: fc.nat(40) }), {
  selector: ({ name }) => name,
  minLength: 1,
  maxLength: 30,
});
const split = (all, count, repeat = 1) =>
  Array.from({ length: count }, (_, at) => assign(all, { repeat, shard: { index: at + 1, count }, build: "" }));
const summaryOf = ({ journey, slot }) =>
  summarise(
    [
      { event: "start", name: journey.name, suite: slot, t: 0 },
      { event: "end", status: "passed", usage: {} },
    ],
    "log",
  );

test("shards run each journey exactly as often as asked, in balance, whatever order the files were found in", () => {
  const property = fc.property(
    journeys,
    fc.integer({ min: 1, max: 8 }),
    fc.integer({ min: 1, max: 3 }),
    (all, count, repeat) => {
      const shards = split(all, count, repeat);
      const names = (runs) => runs.map(({ journey }) => journey.name).sort();
      expect(names(shards.flat())).toEqual(all.flatMap(({ name }) => Array(repeat).fill(name)).sort());
      expect(split(all.toReversed(), count, repeat).map(names)).toEqual(shards.map(names));
      const loads = shards.map((runs) => runs.reduce((sum, { journey }) => sum + journey.steps + 4, 0));
      expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(
        Math.max(...all.map(({ steps }) => steps + 4)),
      );
    },
  );
  fc.assert(property, { seed: 6 });
});

test("a merge is green with every run, and never with one missing, even if another came twice", () => {
  const property = fc.property(journeys, fc.integer({ min: 2, max: 8 }), fc.nat(), (all, count, lost) => {
    fc.pre(all.length > 1);
    const runs = split(all, count).flat().map(summaryOf);
    expect(statusOf(merge(runs))).toBe("passed");
    const rest = runs.toSpliced(lost % runs.length, 1);
    expect(statusOf(merge([...rest, rest[0]]))).toBe("broken");
  });
  fc.assert(property, { seed: 7 });
});

test("shards that saw different journeys do not complete each other", () => {
  const [a, b, c] = ["a", "b", "c"].map((name) => ({ name, steps: 1 }));

  expect(merge([...split([a, b], 2)[0], ...split([a, c], 2)[1]].map(summaryOf)).faults).toHaveLength(2);
});
