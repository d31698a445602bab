import type { ChildProcess } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { execa, type Options } from "execa";
import { UsageError, messageOf } from "../base/errors.js";
import { packaged } from "../base/paths.js";
import { sessionMembers, statOf, type ProcessStat } from "./stat.js";

export interface SpawnOptions {
  env: NodeJS.ProcessEnv;
  stdio: ("ignore" | "pipe" | number)[];
  cwd?: string;
  ipc?: boolean;
  uid?: number;
  gid?: number;
}

/**
 * A temporary folder and the processes that go with it. A janitor process outlives the runner, and removes them
 * all however the runner ends.
 */
export class Scope {
  #janitor?: { stdin: NodeJS.WritableStream; done: Promise<unknown> };
  #closing = false;
  /** The variable that marks the scope's processes, and theirs, even those that leave the session. */
  readonly #mark: string;

  /** Takes up a scope that was kept. It stays until `destroy` is called. */
  constructor(readonly dir: string) {
    this.#mark = `CUESTEP_SCOPE_${dir.slice(-6)}`;
  }

  static create(parent = tmpdir()): Scope {
    let scope: Scope;
    try {
      scope = new Scope(mkdtempSync(path.resolve(parent, "cuestep-")));
    } catch (error) {
      throw new UsageError(`Cannot make a temporary folder in ${parent}: ${messageOf(error)}`);
    }
    scope.#hireJanitor();
    return scope;
  }

  /** Starts a process in a session of its own, out of reach of the terminal's Ctrl-C, with exactly this environment. */
  spawn([program, ...args]: readonly string[], options: SpawnOptions): ChildProcess {
    const child = execa(program!, args, {
      // The types of execa take only the numbers 3 to 9 as file descriptors, but it passes any on.
      ...(options as unknown as Options),
      env: this.marked(options.env),
      extendEnv: false,
      detached: true,
      reject: false,
      buffer: false,
    });
    const { pid } = child;
    if (pid === undefined) return child;
    this.#record([statOf(pid) ?? { pid, started: "unknown" }]);
    // Once a session's leader is gone, the janitor knows the session by those that it left behind.
    child.once("exit", () => this.#closing || this.#record(sessionMembers(pid)));
    return child;
  }

  /** An environment whose processes end with the scope, for one that a library starts. */
  marked(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    return { ...env, [this.#mark]: "1" };
  }

  path(...names: string[]): string {
    return path.join(this.dir, ...names);
  }

  /** Makes `close` leave everything running. */
  keep(): void {
    writeFileSync(this.path("keep"), "");
  }

  async close(): Promise<void> {
    this.#closing = true;
    this.#janitor?.stdin.end();
    await this.#janitor?.done;
  }

  /** Ends a scope that was kept. */
  async destroy(): Promise<void> {
    rmSync(this.path("keep"));
    this.#hireJanitor();
    await this.close();
  }

  #record(processes: Pick<ProcessStat, "pid" | "started">[]): void {
    try {
      appendFileSync(this.path("processes"), processes.map(({ pid, started }) => `${pid} ${started}\n`).join(""));
    } catch {
      // With a full disk, the janitor still has the mark to go by.
    }
  }

  #hireJanitor(): void {
    const janitor = execa("/bin/sh", [packaged("libexec/janitor.sh"), this.dir, `${this.#mark}=1`], {
      stdio: ["pipe", "ignore", "ignore"],
      env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
      extendEnv: false,
      detached: true,
      reject: false,
    });
    this.#janitor = { stdin: janitor.stdin, done: janitor };
  }
}

export function describeExit(code: number | null, signal: string | null): string {
  return signal ? `was killed by ${signal}` : `exited with status ${code}`;
}
