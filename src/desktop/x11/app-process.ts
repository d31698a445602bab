import { closeSync, openSync, readFileSync, statSync } from "node:fs";
import type { JourneyApp } from "../../dsl/journey.js";
import { Halt } from "../../halt.js";
import { whyNotRunnable } from "../../process/programs.js";
import { describeExit, type Scope } from "../../process/scope.js";
import { lastWords, tail } from "../../process/tail.js";

const STREAMS = ["stdout", "stderr"] as const;
const OUTPUT_KEPT_BYTES = 512 * 1024;

export type AppOutput = Record<(typeof STREAMS)[number], string>;

/** Starts the app. Its output goes to the temporary folder, not the run's, since it may hold a secret. */
export function startApp(scope: Scope, app: JourneyApp, env: NodeJS.ProcessEnv, onExit: (halt: Halt) => void): void {
  const command = app.command!;
  const refuse = (cause: string): Halt => new Halt("setup", `The app cannot be started: ${cause}.`);
  const fault = whyNotRunnable(command[0]!, env.PATH);
  if (fault) throw refuse(`${command[0]} ${fault}`);
  if (!statSync(app.cwd, { throwIfNoEntry: false })?.isDirectory()) throw refuse(`its cwd, ${app.cwd}, is no folder`);

  const files = STREAMS.map((stream) => openSync(scope.path(`app.${stream}`), "w"));
  const child = scope.spawn(command, { env: { ...env, PWD: app.cwd }, cwd: app.cwd, stdio: ["ignore", ...files] });
  files.forEach(closeSync);
  child.once("error", (error: NodeJS.ErrnoException) => {
    onExit(
      refuse(error.code === "ENOENT" ? `the interpreter of ${command[0]} is missing (see its #! line)` : error.message),
    );
  });
  child.once("exit", (code, signal) => {
    onExit(new Halt("app-exited", `The app ${describeExit(code, signal)}.${appLastWords(scope)}`));
  });
}

export function appLastWords(scope: Scope): string {
  return lastWords(scope.path("app.stderr"));
}

export function appOutput(scope: Scope): AppOutput {
  const read = (stream: string): string => tail(scope.path(`app.${stream}`), OUTPUT_KEPT_BYTES);
  return { stdout: read("stdout"), stderr: read("stderr") };
}

/** The home folder of a process on this machine, if it may be known. */
export function homeOf(pid: number | undefined): string | undefined {
  try {
    return /(?:^|\0)HOME=([^\0]+)/.exec(readFileSync(`/proc/${pid}/environ`, "utf8"))?.[1];
  } catch {
    return undefined;
  }
}
