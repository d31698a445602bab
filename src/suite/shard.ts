import { createHash } from "node:crypto";
import type { EventOf } from "../log/events.js";

export interface Shard {
  index: number;
  count: number;
}

/** A run's place in its suite, as the log records it. */
export type Slot = NonNullable<EventOf<"start">["suite"]>;

export interface Weighed {
  name: string;
  steps: number;
}

/** Starting the desktop and the app takes about as long as this many steps. */
const START_WEIGHT = 4;

/**
 * This shard's runs, in order. Each shard works the same split out by itself, from the journeys' names and lengths
 * alone: the longest go first, each to the shard that has least so far.
 */
export function assign<Journey extends Weighed>(
  journeys: readonly Journey[],
  { repeat, shard, build }: { repeat: number; shard: Shard; build: string },
): { journey: Journey; slot: Slot }[] {
  const byName = journeys.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const runs = byName.flatMap((journey) => Array.from({ length: repeat }, () => ({ journey, shard: 0 })));
  const loads = Array.from({ length: Math.min(shard.count, runs.length) }, () => 0);
  for (const run of runs.toSorted((a, b) => b.journey.steps - a.journey.steps)) {
    const lightest = loads.indexOf(Math.min(...loads));
    loads[lightest]! += run.journey.steps + START_WEIGHT;
    run.shard = lightest + 1;
  }
  const identity = JSON.stringify([build, shard.count, runs.map(({ journey }) => [journey.name, journey.steps])]);
  const id = createHash("sha256").update(identity).digest("hex").slice(0, 12);
  const slotted = runs.map(({ journey, shard: owner }, at) => ({
    journey,
    slot: { id, index: at + 1, runs: runs.length, shard: owner, shards: shard.count },
  }));
  // With one shard, journeys run in the order that they were named in.
  const order = new Map(journeys.map((journey, at) => [journey, at]));
  return slotted
    .filter(({ slot }) => slot.shard === shard.index)
    .sort((a, b) => order.get(a.journey)! - order.get(b.journey)!);
}
