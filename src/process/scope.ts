import type { ChildProcess } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { execa, type Options } from "execa";
import { UsageError, messageOf } from "../base/errors.js";
import { hireJanitor, type Janitor } from "./janitor.js";

export interface SpawnOptions {
  env: NodeJS.ProcessEnv;
  stdio: ("ignore" | "pipe" | number)[];
  cwd?: string;
  ipc?: boolean;
  /** The command is one line for the system's shell. */
  shell?: boolean;
  /** On Windows, a program's first window is hidden unless this is false. */
  windowsHide?: boolean;
  uid?: number;
  gid?: number;
}

/**
 * A temporary folder and the processes that go with it. A janitor process outlives the runner, and removes them
 * all however the runner ends.
 */
export class Scope {
  #janitor: Janitor;
  #closing = false;
  /** The variable that marks the scope's processes, and theirs, even those that leave the session. */
  readonly #mark: string;

  /** Takes up a folder. One that was kept stays until `destroy` is called. */
  constructor(readonly dir: string) {
    this.#mark = `CUESTEP_SCOPE_${dir.slice(-6)}`;
    this.#janitor = hireJanitor(dir, this.#mark);
  }

  static create(parent = tmpdir()): Scope {
    try {
      return new Scope(mkdtempSync(path.resolve(parent, "cuestep-")));
    } catch (error) {
      throw new UsageError(`Cannot make a temporary folder in ${parent}: ${messageOf(error)}`);
    }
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
    this.#janitor.started(pid);
    child.once("exit", () => this.#closing || this.#janitor.exited(pid));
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
    await this.#janitor.finish();
  }

  /** Ends a scope that was kept. */
  async destroy(): Promise<void> {
    rmSync(this.path("keep"));
    await this.close();
  }
}

export function describeExit(code: number | null, signal: string | null): string {
  return signal ? `was killed by ${signal}` : `exited with status ${code}`;
}
