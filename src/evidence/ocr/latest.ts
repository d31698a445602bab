/** A step and the lookout for `never()` text read the same frames, one a little behind the other. */
const KEPT = 2;

/** Shares the work for the last few frames, even while it is under way. Keys are compared part by part. */
export class Latest<Key extends readonly unknown[], Value> {
  #entries: { key: Key; signal?: AbortSignal; value: Promise<Value>; isDone?: boolean }[] = [];

  /** `signal` is the one that can stop `make`. Work that another signal can still stop is not shared. */
  get(key: Key, signal: AbortSignal | undefined, make: () => Promise<Value>): Promise<Value> {
    const isKey = (other: Key): boolean => other.every((part, at) => part === key[at]);
    const known = this.#entries.find((each) => isKey(each.key) && (each.isDone || each.signal === signal));
    if (known) return known.value;
    const entry = { key, signal, value: make(), isDone: false };
    this.#entries = [entry, ...this.#entries].slice(0, KEPT);
    entry.value.then(
      () => (entry.isDone = true),
      () => (this.#entries = this.#entries.filter((each) => each !== entry)),
    );
    return entry.value;
  }
}
