import type { Status } from "../log/events.js";

export const EXIT = { passed: 0, failed: 1, noRun: 2, broken: 3 } as const;

export function exitCodeOf(status: Status, strict: boolean): number {
  if (status === "unverified") return strict ? EXIT.failed : EXIT.passed;
  return EXIT[status];
}
