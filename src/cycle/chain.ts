import type { EventOf, Status } from "../log/events.js";

/** Why a cycle ended. Only the first two are green. */
export type Reason =
  | "passed"
  | "fixed"
  | "handoff"
  | "tampered"
  | "no-change"
  | "unproved"
  | "tests-failed"
  | "release-failed"
  | "install-failed"
  | "agent-missing"
  | "agent-timeout"
  | "agent-failed"
  | "max-rounds"
  | "max-time"
  | "max-cost"
  | "interrupted"
  | "error";

/** Ends a cycle. Its message is the chain's `detail`. */
export class Stop extends Error {
  constructor(
    readonly reason: Reason,
    detail: string,
  ) {
    super(detail);
  }
}

export interface RunLink {
  run: string;
  stepfile: string;
  status: Status;
  log: string;
  halt?: EventOf<"halt">;
}

/** One turn of the agent, and what came of it. Runs go by their ids. */
export interface Round {
  round: number;
  /** The run whose halt the agent was given. */
  run: string;
  /** The prompt's file. */
  prompt: string;
  agent?: { output: string; session?: string; turns?: number; cost?: number };
  /** The files that the agent changed, from the top of the repository. */
  changed?: string[];
  tests?: "passed" | "failed";
  commit?: string;
  released?: boolean;
  installed?: boolean;
  /** The run from the halted step, on the desktop that was still up. */
  resumed?: string;
  /** The run from step 1. */
  rerun?: string;
}

/** The record of a cycle, which leads from each commit to the halt that it was for. */
export interface Chain {
  v: 1;
  /** Left out while the cycle is under way, like `reason` and `detail`. */
  status?: Status;
  reason?: Reason;
  detail?: string;
  /** In US dollars, as far as the agent tells it. */
  cost: number;
  runs: RunLink[];
  rounds: Round[];
  warnings: string[];
}
