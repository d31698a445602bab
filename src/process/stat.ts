import { existsSync, readFileSync, readdirSync } from "node:fs";

export interface ProcessStat {
  pid: number;
  session: number;
  /** With the id, it tells a process from a later one that has the same id. */
  started: string;
}

/** Nothing for a process that has ended. */
export function statOf(pid: number): ProcessStat | undefined {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1)!.split(" ");
    return fields[0] === "Z" ? undefined : { pid, session: Number(fields[3]), started: fields[19]! };
  } catch {
    return undefined;
  }
}

export function allProcesses(): ProcessStat[] {
  const pids = existsSync("/proc") ? readdirSync("/proc").map(Number).filter(Number.isInteger) : [];
  return pids.flatMap((pid) => statOf(pid) ?? []);
}

export function sessionMembers(session: number): ProcessStat[] {
  return allProcesses().filter((each) => each.session === session);
}

/** A variable that a process was started with, if it may be known. */
export function variableOf(pid: number | undefined, name: string): string | undefined {
  try {
    const entries = readFileSync(`/proc/${pid}/environ`, "utf8").split("\0");
    return entries.find((entry) => entry.startsWith(`${name}=`))?.slice(name.length + 1);
  } catch {
    return undefined;
  }
}
