import type { ScreenFlags } from "../desktop/desktop.js";

export interface AuthorFlags extends ScreenFlags {
  output?: string;
  force?: boolean;
  record?: boolean;
  display?: string;
  window?: string;
  command?: string;
  heal?: string;
  yes?: boolean;
  acceptPostcondition?: boolean;
  model: string;
  maxTurns: number;
  maxTokens: number;
  timeout: number;
  /** `--size` was given, and is not only the default. */
  hasSize?: boolean;
  runsDir: string;
  secretsDir: string;
  json?: boolean;
}

export const AUTHOR_DEFAULTS = { model: "claude-sonnet-5-5", maxTurns: 20, maxTokens: 1_000_000, timeout: 1_200_000 };
