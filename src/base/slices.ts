import { setImmediate } from "node:timers/promises";

/** A long computation that yields wherever it may be paused. */
export type Work<T> = Generator<void, T, void>;

/** The runner samples frames on this thread, and must not be kept from it for more than about 15 ms. */
const SLICE_MS = 6;

/** Does the work, and lets the event loop run between slices of it. */
export async function inSlices<T>(work: Work<T>, signal?: AbortSignal): Promise<T> {
  for (;;) {
    signal?.throwIfAborted();
    const deadline = performance.now() + SLICE_MS;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < deadline);
    await setImmediate();
  }
}

/** Does a small piece of work without a pause. */
export function atOnce<T>(work: Work<T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

export function* mapped<From, To>(items: readonly From[], change: (item: From) => To): Work<To[]> {
  const results: To[] = [];
  for (const item of items) {
    results.push(change(item));
    yield;
  }
  return results;
}

/** So few rows of a screen take well under a slice. */
const ROWS_AT_ONCE = 16;

/** Visits each row in turn. The work stays out of the generator, which V8 is slow to optimise. */
export function* inRows(count: number, visit: (y: number) => void): Work<void> {
  for (let top = 0; top < count; top += ROWS_AT_ONCE) {
    visitAll(top, Math.min(count, top + ROWS_AT_ONCE), visit);
    yield;
  }
}

function visitAll(start: number, end: number, visit: (y: number) => void): void {
  for (let y = start; y < end; y++) visit(y);
}
