import { setImmediate } from "node:timers/promises";
import type { Word } from "../types.js";
import type { Cache } from "./cache.js";
import type { Spot } from "./layout/layout.js";
import { WORKERS } from "./recognition/team.js";

/** Lines in hand at once: enough that no worker waits, and few enough that an abort leaves little behind. */
const LANES = 3 * WORKERS;

export interface Job {
  spot: Spot;
  key: string;
  read: () => Promise<Word[]>;
}

/** Each spot's words, from the cache or read anew. The longest go first, so that the workers finish together. */
export async function fetchAll(
  cache: Cache<Word[]>,
  jobs: readonly Job[],
  signal?: AbortSignal,
): Promise<Map<Spot, Word[]>> {
  const found = new Map<Spot, Word[]>();
  const waiting: Job[] = [];
  for (const job of jobs) {
    const words = cache.peek(job.key);
    if (words) found.set(job.spot, words);
    else waiting.push(job);
  }
  waiting.sort(({ spot: a }, { spot: b }) => a.box.width / a.box.height - b.box.width / b.box.height);
  // Cleaning a long line takes a few milliseconds, so the lanes start one in each turn of the event loop.
  let turn = Promise.resolve();
  const lane = async (): Promise<void> => {
    while (waiting.length > 0) {
      const { spot, key, read } = waiting.pop()!;
      await (turn = turn.then(() => setImmediate()));
      signal?.throwIfAborted();
      found.set(spot, await cache.get(key, read));
    }
  };
  await Promise.all(Array.from({ length: LANES }, lane));
  return found;
}
