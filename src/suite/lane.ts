import type { Journey } from "../runner/journey.js";
import type { RunUpdate } from "./reporter.js";
import type { Slot } from "./shard.js";

/** One run to carry out. */
export interface RunRequest {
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
  /** Its lane is likely to get another request, and may make ready for that. */
  isFollowed?: boolean;
  /** A later request will need a process for its step file. */
  isFollowedByCode?: boolean;
  /** The journey as it was validated, if that is all that its file holds. The file is then not imported. */
  journey?: Journey;
  /** Why it cannot start. It then only logs that. */
  blocked?: string;
}

/** Carries out one request at a time. */
export interface Lane {
  run(request: RunRequest, onUpdate: (update: RunUpdate) => void): Promise<void>;
  close(): Promise<void>;
}
