/** Remembers the results that were asked for most lately. A failure is not remembered. */
export class Cache<Value> {
  private readonly entries = new Map<string, { promise: Promise<Value>; value?: Value }>();

  constructor(private readonly limit: number) {}

  /** The result, if it is there already. */
  peek(key: string): Value | undefined {
    const entry = this.entries.get(key);
    if (entry && this.entries.delete(key)) this.entries.set(key, entry);
    return entry?.value;
  }

  /** The result, made once however many ask for it. */
  get(key: string, make: () => Promise<Value>): Promise<Value> {
    const known = this.entries.get(key);
    if (known) return known.promise;
    const entry: { promise: Promise<Value>; value?: Value } = { promise: make() };
    entry.promise.then(
      (value) => (entry.value = value),
      () => this.entries.delete(key),
    );
    this.entries.set(key, entry);
    if (this.entries.size > this.limit) this.entries.delete(this.entries.keys().next().value!);
    return entry.promise;
  }
}
