/** Each reason for a halt, and the status that it gives the run. */
export const STATUS_OF = {
  postcondition: "failed",
  check: "failed",
  "low-confidence": "failed",
  "unknown-id": "failed",
  abstain: "failed",
  "target-not-found": "failed",
  "app-exited": "failed",
  "stale-lock": "failed",
  "judge-error": "broken",
  "desktop-error": "broken",
  setup: "broken",
  timeout: "broken",
  interrupted: "broken",
} as const;

export type HaltReason = keyof typeof STATUS_OF;

/** Ends a run. It is thrown, or given as the reason of an abort; its message is the log's `detail`. */
export class Halt extends Error {
  constructor(
    readonly reason: HaltReason,
    detail: string,
  ) {
    super(detail);
  }
}
