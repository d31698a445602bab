import type { LogEvent } from "../../log/events.js";
import { redactorOf } from "../../secrets/redactor.js";
import type { Secrets } from "../../secrets/secrets.js";
import type { Slot } from "../../suite/shard.js";
import type { RunFlags } from "./command.js";

/** What every run of one command is given. It is plain data, so that it can be sent to a worker. */
export interface Settings {
  flags: RunFlags;
  secretVariables: ReadonlyMap<string, string>;
}

/** One run to carry out. */
export interface Job {
  file: string;
  name: string;
  /** The scenario's line, in a plain-language file. */
  line?: number;
  /** Left out for a run that only prepares a home. */
  slot?: Slot;
  /** What the folder's SETUP put in the environment. */
  env: Record<string, string>;
  /** The folder to copy the home from, and the one to copy it to. */
  seedHome?: string;
  saveHome?: string;
  /** Why it cannot start. It then only logs that. */
  blocked?: string;
}

/** What a run tells as it goes. */
export type News =
  | { kind: "event"; event: LogEvent; log: string }
  | { kind: "output"; line: string }
  | { kind: "abandoned"; cause: string }
  | { kind: "kept"; display: string };

/** Carries out one job at a time. */
export interface Lane {
  run(job: Job, tell: (news: News) => void): Promise<void>;
  close(): Promise<void>;
}

/** The command's redactor. Throws a UsageError if one of the `needed` secrets cannot be loaded. */
export function secretsOf({ flags, secretVariables }: Settings, needed?: Iterable<string>): Secrets {
  return redactorOf({ dir: flags.secretsDir, variables: secretVariables }, needed);
}
