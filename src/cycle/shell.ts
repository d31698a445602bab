import { once } from "node:events";
import { closeSync, openSync, rmSync, writeFileSync } from "node:fs";
import { abortable, seconds, within } from "../base/clock.js";
import { Scope, describeExit } from "../process/scope.js";
import { tail } from "../process/tail.js";

const KEPT_BYTES = 2 ** 20;
/** What a shell exits with for a command that it cannot find, or cannot execute. */
const NOT_STARTED = [126, 127];

export interface ShellOptions {
  input?: string;
  cwd?: string;
  env: Record<string, string>;
  limitMs: number;
  signal: AbortSignal;
  /** If it succeeds, what it started may go on running, as a server that an install restarts must. */
  mayLinger?: boolean;
}

export interface Done {
  /** Left out if it succeeded. */
  fault?: { kind: "missing" | "timeout" | "failed"; text: string };
  stdout: string;
  stderr: string;
}

/** Runs a user's shell command. However that ends, so does each process that it started. */
export async function shell(
  command: string,
  { input = "", cwd, env, limitMs, signal, mayLinger }: ShellOptions,
): Promise<Done> {
  signal.throwIfAborted();
  const scope = Scope.create();
  const [stdin, stdout, stderr] = ["stdin", "stdout", "stderr"].map((name) => scope.path(name)) as [
    string,
    string,
    string,
  ];
  try {
    // Files, since a process that is left behind would hold a pipe open.
    writeFileSync(stdin, input);
    const stdio = [openSync(stdin, "r"), openSync(stdout, "a"), openSync(stderr, "a")];
    const child = scope.spawn([command], { shell: true, env: { ...process.env, ...env }, cwd, stdio });
    for (const fd of stdio) closeSync(fd);
    const exit = once(child, "exit").then(([code, killedBy]): Done["fault"] => {
      if (code === 0) return undefined;
      const kind = NOT_STARTED.includes(code as number) ? "missing" : "failed";
      return { kind, text: describeExit(code as number | null, killedBy as string | null) };
    });
    const late = (): Done["fault"] => ({ kind: "timeout", text: `did not end in ${seconds(limitMs)}` });
    const fault = await within(limitMs, abortable(exit, signal), late);
    if (mayLinger && !fault) scope.keep();
    return { fault, stdout: tail(stdout, KEPT_BYTES), stderr: tail(stderr, KEPT_BYTES) };
  } finally {
    await scope.close();
    rmSync(scope.dir, { recursive: true, force: true });
  }
}
