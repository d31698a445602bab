import { appendFileSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { packaged } from "../base/paths.js";
import { sessionMembers, statOf, type ProcessStat } from "./stat.js";

const APART = { stdio: ["pipe", "ignore", "ignore"], detached: true, reject: false } as const;

/** A process that outlives the runner, and then ends a scope's processes and removes its folder. */
export interface Janitor {
  started(pid: number): void;
  exited(pid: number): void;
  /** Has it do that now. */
  finish(): Promise<unknown>;
}

/** On Linux it also finds, by `mark` in their environment, the processes that have left their session. */
export function hireJanitor(dir: string, mark: string): Janitor {
  return process.platform === "linux" ? linuxJanitor(dir, mark) : portableJanitor(dir);
}

export function portableJanitor(dir: string): Janitor {
  const janitor = execa(process.execPath, [packaged("libexec/janitor.js"), dir], {
    ...APART,
    env: { NODE_OPTIONS: "" },
  });
  return {
    started: (pid) => void janitor.stdin.write(`started ${pid}\n`),
    exited: (pid) => void janitor.stdin.write(`exited ${pid}\n`),
    finish() {
      janitor.stdin.end();
      return janitor;
    },
  };
}

function linuxJanitor(dir: string, mark: string): Janitor {
  const janitor = execa("/bin/sh", [packaged("libexec/janitor.sh"), dir, `${mark}=1`], {
    ...APART,
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    extendEnv: false,
  });
  const record = (processes: Pick<ProcessStat, "pid" | "started">[]): void => {
    try {
      appendFileSync(path.join(dir, "processes"), processes.map(({ pid, started }) => `${pid} ${started}\n`).join(""));
    } catch {
      // With a full disk, the janitor still has the mark to go by.
    }
  };
  return {
    started: (pid) => record([statOf(pid) ?? { pid, started: "unknown" }]),
    // Once a session's leader is gone, the janitor knows the session by those that it left behind.
    exited: (pid) => record(sessionMembers(pid)),
    finish() {
      janitor.stdin.end();
      return janitor;
    },
  };
}
