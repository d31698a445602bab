import { EXIT } from "../base/exit-codes.js";
import type { Status } from "../log/events.js";

export function exitCodeOf(status: Status, strict = false): number {
  if (status === "unverified") return strict ? EXIT.failed : EXIT.passed;
  return EXIT[status];
}
