import { UsageError, ownFault } from "./errors.js";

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
  "internal-error": "broken",
  setup: "broken",
  timeout: "broken",
  interrupted: "broken",
} as const;

export type HaltReason = keyof typeof STATUS_OF;

/** Starts a warning, or with `FAIL_ON_EXCEPTION` a halt's detail. */
export const EXCEPTION = "The app wrote an exception to its stderr: ";

/** Ends the detail of a halt for a web page that has crashed. */
export const PAGE_CRASH = " has crashed.";

/** Ends a run. It is thrown, or given as the reason of an abort; its message is the log's `detail`. */
export class Halt extends Error {
  constructor(
    readonly reason: HaltReason,
    detail: string,
  ) {
    super(detail);
  }
}

export class AppExit extends Halt {
  constructor(
    detail: string,
    /** False if it quit with status 0, or was asked to stop. */
    readonly isCrash: boolean,
  ) {
    super("app-exited", detail);
  }
}

/** Any error as a halt. One that nothing foresaw is cuestep's own fault, and keeps its stack. */
export function asHalt(error: unknown): Halt {
  if (error instanceof Halt) return error;
  const isOfSystem = error instanceof Error && "syscall" in error;
  if (error instanceof UsageError || isOfSystem) return new Halt("setup", `The run could not go on: ${error.message}`);
  return new Halt("internal-error", ownFault(error));
}
