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

/** Rounded down, so that a miss never looks like its bar. */
export function percent(share: number): string {
  return `${(Math.floor(1000 * share) / 10).toFixed(1)}%`;
}

/** A time as a ratio to another's, with the time itself beside it. */
export function ratio(ms: number, otherMs: number): string {
  return `${(ms / otherMs).toFixed(2)} (${Math.round(ms)} ms)`;
}

/** Two times, and the ratio of the second to the first. */
export function pairRow(measure: string, first: number, second: number, most?: number): Row {
  return {
    measure,
    cuestep: `${Math.round(first)} ms, ${Math.round(second)} ms (${(second / first).toFixed(2)})`,
    ...(most && { bar: `ratio ${most} or less`, met: second <= most * first }),
  };
}

/** A count whose bar is all of them. */
export function countRow(measure: string, count: number, all: number): Row {
  return { measure, cuestep: `${count} of ${all}`, bar: "all", met: count === all };
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
