import { plural } from "../base/text.js";
import type { Suite, Summary } from "./summary.js";

/** Puts runs from any number of machines into one suite, in the order of their names, and finds what is lost. */
export function merge<Run extends Summary>(all: readonly Run[]): Suite<Run> {
  const runs = all
    .filter(({ start }) => !start?.role)
    .sort((a, b) => (a.name === b.name ? a.startedAt - b.startedAt : a.name < b.name ? -1 : 1));
  const slots = runs.flatMap(({ start, cutOff }) =>
    start?.suite && start.suite.shards > 1 ? [{ ...start.suite, cutOff }] : [],
  );
  const faults = [...new Set(slots.map(({ id }) => id))].flatMap((id) => {
    const own = slots.filter((slot) => slot.id === id);
    const { runs: planned, shards } = own[0]!;
    const missing = planned - new Set(own.filter(({ cutOff }) => !cutOff).map(({ index }) => index)).size;
    if (missing === 0) return [];
    // Shards beyond the number of runs had nothing to do.
    const expected = Array.from({ length: Math.min(shards, planned) }, (_, at) => at + 1);
    const lost = expected
      .filter((shard) => !own.some((slot) => slot.shard === shard))
      .map((shard) => `${shard}/${shards}`);
    const cause = lost.length > 0 ? `No log came from shard ${lost.join(", ")}.` : "A shard stopped early.";
    return [
      `${missing} of the ${plural(planned, "run")} of suite ${id} ${missing === 1 ? "is" : "are"} missing. ${cause}`,
    ];
  });
  return { runs, faults, notRun: [] };
}
