import { setMaxListeners } from "node:events";

export interface Clock {
  /** Milliseconds from an arbitrary start. Never goes back. */
  now(): number;
  /** Rejects with the signal's reason as soon as it aborts. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

export const clock: Clock = {
  now: () => performance.now(),
  async sleep(ms, signal) {
    let timer: NodeJS.Timeout | undefined;
    try {
      await abortable(new Promise((resolve) => (timer = setTimeout(resolve, ms))), signal);
    } finally {
      clearTimeout(timer);
    }
  },
};

/** Stops waiting for `work` when the signal aborts, and rejects with the signal's reason. */
export function abortable<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(signal?.reason as Error);
    if (signal?.aborted) stop();
    // Many waits share one signal, and each takes its listener away again.
    if (signal) setMaxListeners(0, signal);
    signal?.addEventListener("abort", stop, { once: true });
    void work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", stop));
  });
}

/** Stops waiting for `work` after `ms`, and gives what `late` returns or throws. */
export async function within<T, U>(ms: number, work: Promise<T>, late: () => U): Promise<T | U> {
  const done = new AbortController();
  try {
    return await Promise.race([work, clock.sleep(ms, done.signal).then(late)]);
  } finally {
    done.abort(null);
  }
}

/** Aborts with the signal, or after `ms`. Node forgets a timeout that only `AbortSignal.any` refers to. */
export function limited(signal: AbortSignal, ms: number): AbortSignal {
  const limit = AbortSignal.timeout(ms);
  limit.addEventListener("abort", () => undefined, { once: true });
  return AbortSignal.any([signal, limit]);
}

export function seconds(ms: number): string {
  return `${Number((ms / 1000).toFixed(2))} s`;
}

const POLL_MS = 10;

/** Asks again and again for up to `ms`, and gives the first answer that is truthy. */
export async function poll<T>(
  ms: number,
  signal: AbortSignal | undefined,
  ask: () => Promise<T>,
): Promise<T | undefined> {
  const deadline = clock.now() + ms;
  for (;;) {
    signal?.throwIfAborted();
    const isLast = clock.now() >= deadline;
    const answer = await ask();
    if (answer) return answer;
    if (isLast) return undefined;
    await clock.sleep(POLL_MS, signal);
  }
}
