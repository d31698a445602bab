/** One line of the benchmark's table. */
export interface Row {
  measure: string;
  cuestep: string;
  recipe?: string;
  ppocr?: string;
  bar?: string;
  met?: boolean;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** A time as a ratio to the recipe's, with the time itself beside it. */
export function ratio(ms: number, recipeMs: number): string {
  return `${(ms / recipeMs).toFixed(2)} (${Math.round(ms)} ms)`;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
