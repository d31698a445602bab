import { createHash } from "node:crypto";

/** An id of 32 hex digits that is the same whenever it is made from the same words. */
export function idFrom(...words: string[]): string {
  return createHash("sha256").update(JSON.stringify(words)).digest("hex").slice(0, 32);
}

/** A run's place in a trace. It follows from the run's id, so it can be told from any log. */
export function traceOf(run: string): { traceId: string; spanId: string } {
  return { traceId: idFrom("trace", run), spanId: idFrom("span", run).slice(0, 16) };
}

/** What the app finds in its environment. Sentry's SDKs read the last by themselves. */
export function traceVariables(run: string): Record<string, string> {
  const { traceId, spanId } = traceOf(run);
  return { CUESTEP_RUN_ID: run, CUESTEP_TRACE_ID: traceId, SENTRY_TRACE: `${traceId}-${spanId}` };
}
