import type { RunFlags } from "../suite/settings.js";

export interface CycleFlags extends RunFlags {
  agent?: string;
  test?: string;
  release?: string;
  install?: string;
  maxRounds: number;
  maxTime: number;
  maxCost: number;
  maxTurns: number;
  agentTimeout: number;
  protect: string[];
  source?: string;
  commit: boolean;
}
