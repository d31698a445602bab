import { homedir } from "node:os";
import path from "node:path";
import { DEFAULT_SIZE } from "../desktop/desktop.js";
import type { DesktopChoice } from "../desktop/registry.js";
import type { Filters } from "../journeys/select.js";
import type { JudgeName } from "../judge/index.js";
import { redactorOf } from "../secrets/redactor.js";
import type { Secrets } from "../secrets/secrets.js";
import type { Shard } from "./shard.js";

/** The flags of `run`, parsed. */
export interface RunFlags extends Filters, DesktopChoice {
  judge?: JudgeName;
  judgeModel?: string;
  mock?: boolean;
  judgeTimeout: number;
  lock?: boolean;
  frozen?: boolean;
  strict?: boolean;
  updateSnapshots?: boolean;
  saveHome?: string;
  workers: number;
  shard?: Shard;
  repeat: number;
  bail?: boolean;
  timeout?: number;
  runsDir: string;
  secretsDir: string;
  record?: boolean;
  recordFailures?: boolean;
  sentryDsn?: string;
  junit?: string;
}

export const DEFAULT_FLAGS = {
  judgeTimeout: 25_000,
  size: DEFAULT_SIZE,
  tag: [],
  workers: 1,
  repeat: 1,
  runsDir: "runs",
  secretsDir: path.join(homedir(), ".config", "cuestep", "secrets"),
} satisfies RunFlags;

/** The flags that each of these cannot be used with. */
export const CONFLICTS: Partial<Record<keyof RunFlags, (keyof RunFlags)[]>> = {
  mock: ["judge"],
  lock: ["mock", "frozen"],
  frozen: ["mock"],
  updateSnapshots: ["frozen"],
  saveHome: ["keep"],
};

/** What every run of one command is given. It is plain data, so that it can be sent to a worker. */
export interface Settings {
  flags: RunFlags;
  secretVariables: ReadonlyMap<string, string>;
}

/** Each aborts with a `Halt`. */
export interface Interrupts {
  /** Ends the wait that is under way. TEARDOWN still runs. */
  signal: AbortSignal;
  /** Gives up on TEARDOWN too. */
  forceQuitSignal: AbortSignal;
}

/** The command's redactor. Throws a UsageError if one of the `needed` secrets cannot be loaded. */
export function secretsOf({ flags, secretVariables }: Settings, needed?: Iterable<string>): Secrets {
  return redactorOf({ dir: flags.secretsDir, variables: secretVariables }, needed);
}
