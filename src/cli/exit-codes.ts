import type { Status } from "../log/events.js";

export const EXIT = { passed: 0, failed: 1, noRun: 2, broken: 3 } as const;

/** From the best to the worst. A failure outranks a broken run, since it is certain news about the app. */
const RANKED: Status[] = ["passed", "unverified", "broken", "failed"];

export function worst(statuses: readonly Status[]): Status {
  return RANKED.findLast((status) => statuses.includes(status)) ?? "broken";
}

export function exitCodeOf(status: Status, strict: boolean): number {
  if (status === "unverified") return strict ? EXIT.failed : EXIT.passed;
  return EXIT[status];
}
