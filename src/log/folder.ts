import { readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { UsageError } from "../base/errors.js";

/** As `LogWriter` names them, so that nothing else in the folder is taken for a run. */
const RUN_LOG = /^\d{8}-\d{6}-.*-[0-9a-f]{6}\.jsonl$/;
/** A log with no end that was written this recently may belong to a run under way. */
const RUNNING_MS = 3_600_000;

/** The logs that these files and folders hold. A run's own folder of artefacts is not searched. */
export function logsIn(places: readonly string[]): string[] {
  const logs = places.flatMap((place) => {
    const stats = statSync(place, { throwIfNoEntry: false });
    if (!stats) throw new UsageError(`${place} does not exist.`);
    return stats.isDirectory() ? logsUnder(place) : [place];
  });
  return [...new Set(logs.map((log) => path.resolve(log)))];
}

function logsUnder(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  const names = new Set(entries.map(({ name }) => name));
  return entries.flatMap((entry) => {
    const inside = path.join(folder, entry.name);
    if (!entry.isDirectory()) return entry.name.endsWith(".jsonl") ? [inside] : [];
    return names.has(`${entry.name}.jsonl`) || entry.name === "node_modules" ? [] : logsUnder(inside);
  });
}

/** Removes the runs that are neither among the newest `keep` nor younger than `olderThanMs`. Gives their logs. */
export function prune(runsDir: string, { keep = 0, olderThanMs = 0, dryRun = false }): string[] {
  if (!statSync(runsDir, { throwIfNoEntry: false })?.isDirectory()) return [];
  const now = Date.now();
  const runs = readdirSync(runsDir)
    .filter((name) => RUN_LOG.test(name))
    .map((name) => path.join(runsDir, name))
    .map((log) => ({ log, age: Math.max(0, now - statSync(log).mtimeMs) }))
    .sort((a, b) => a.age - b.age);
  const hasEnded = (log: string): boolean =>
    /"event":"end".*\s*$/.test(readFileSync(log).subarray(-100_000).toString());
  const old = runs.slice(keep).filter(({ log, age }) => age >= olderThanMs && (age > RUNNING_MS || hasEnded(log)));
  for (const { log } of dryRun ? [] : old) {
    rmSync(log.slice(0, -".jsonl".length), { recursive: true, force: true });
    rmSync(log, { force: true });
  }
  return old.map(({ log }) => log);
}

/** The log that an argument names: the file, or the newest in the folder. */
export function logAt(place: string): string {
  const newest = logsIn([place]).sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0];
  if (!newest) throw new UsageError(`No log is in ${place}.`);
  return newest;
}
