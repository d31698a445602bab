import { readFileSync } from "node:fs";
import { execa } from "execa";
import type { RunResult } from "../src/api.js";
import { packaged } from "../src/base/paths.js";
import { readLog, type LogEvent } from "../src/log/index.js";

export const RUNS = packaged("bench/out/runs");
/** Node's arguments for the compiled command. */
const COMPILED = [packaged("bin/cuestep.js")];

export interface Ran {
  runs: RunResult[];
  /** Of the first run. */
  events: LogEvent[];
  /** The whole process. */
  ms: number;
  /** The runner's peak resident memory, OCR workers included. */
  peakMb: number;
}

export function cuestep(args: string[]): Promise<unknown> {
  return execa(process.execPath, [...COMPILED, ...args]);
}

/** The compiled command's output, its time and its peak memory, however it exits. */
export async function measured(
  args: string[],
  env: Record<string, string>,
  command = COMPILED,
): Promise<Pick<Ran, "ms" | "peakMb"> & { stdout: string; stderr: string }> {
  const child = execa(process.execPath, [...command, ...args], { env, reject: false });
  let peakMb = 0;
  const timer = setInterval(() => (peakMb = Math.max(peakMb, peakOf(child.pid!))), 100);
  const { stdout, stderr, durationMs } = await child.finally(() => clearInterval(timer));
  return { stdout, stderr, ms: durationMs, peakMb };
}

/** Runs the compiled command with the embedded judge, unless `args` name another. */
export async function run(args: string[], env: Record<string, string> = {}, command = COMPILED): Promise<Ran> {
  const flags = ["--judge", "cues", "--json", "--runs-dir", RUNS];
  const { stdout, stderr, ms, peakMb } = await measured(["run", ...flags, ...args], env, command);
  const { runs } = JSON.parse(stdout) as { runs: RunResult[] };
  if (!runs[0]) throw new Error(stderr);
  return { runs, events: readLog(runs[0].log).events, ms, peakMb };
}

/** The same, for a measure that means nothing unless every run passes. */
export async function pass(args: string[], env: Record<string, string> = {}, command = COMPILED): Promise<Ran> {
  const ran = await run(args, env, command);
  const other = ran.runs.find(({ status }) => status !== "passed");
  if (other) throw new Error(`A run that should pass did not: ${other.log}`);
  return ran;
}

/** Of each step of the first run. */
export function stepTimes({ events }: Ran): number[] {
  return events.flatMap((each) => (each.event === "verify" ? [each.ms!] : []));
}

function peakOf(pid: number): number {
  try {
    return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
  } catch {
    return 0;
  }
}
