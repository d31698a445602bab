import type { ScreenFlags } from "../desktop/desktop.js";
import type { NamingFlags } from "../desktop/registry.js";

export interface ExploreFlags extends ScreenFlags, NamingFlags {
  output: string;
  url?: string;
  after?: string;
  window?: string;
  lang?: string;
  /** For the whole command, replays included. */
  maxTime: number;
  maxMoves?: number;
  seed: number;
  workers: number;
  avoid: string[];
  allow: string[];
  /** The journeys whose targets count as touched. */
  journeys: string;
  source?: string;
  /** `true` is Claude Code. */
  agent?: string | true;
  agentTimeout: number;
  maxCost: number;
  runsDir: string;
  secretsDir: string;
}

export const EXPLORE_DEFAULTS = {
  maxTime: 300_000,
  seed: 1,
  workers: 1,
  avoid: [],
  allow: [],
  journeys: "steps",
  agentTimeout: 600_000,
  maxCost: 2,
} satisfies Partial<ExploreFlags>;
