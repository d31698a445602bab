import type { Interrupts, RunFlags, Settings } from "../suite/settings.js";

export interface ExportFlags extends RunFlags {
  output: string;
  force?: boolean;
  check?: boolean;
  refine?: boolean;
  agent?: string;
  proposers: number;
  maxRounds: number;
  agentTimeout: number;
  maxCost: number;
}

/** What each part of one `export` is given. */
export interface Exporting {
  settings: Settings & { flags: ExportFlags };
  interrupts: Interrupts;
  /** The spec's full path. */
  spec: string;
  mask: (text: string) => string;
  /** Masks a line, and prints it on stderr. */
  say: (text: string) => void;
}
