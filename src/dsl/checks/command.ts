import { seconds } from "../../base/clock.js";
import { refuseExtra } from "../extra-arguments.js";
import type { Context } from "../steps.js";
import { ATTEMPT_MS, checkOf, compareText, shown, type Check, type Expected, type Spec } from "./expected.js";

export interface CommandCheck extends Expected {
  /** The program and its arguments, with no shell. It runs in the step file's folder, with the app's home, display and bus. */
  command: readonly string[];
  /** Its exit status. Default: 0. */
  status?: number;
}

/**
 * Waits for a command to succeed. `equals` and `contains` are about its stdout.
 * @example check: checkCommand({ command: ["my-app-cli", "list"], contains: "Blue mug" })
 */
export function checkCommand(spec: Spec<CommandCheck>): Check {
  refuseExtra(checkCommand, arguments);
  return checkOf(spec, ["command", "status"], async ({ command, status = 0, ...expected }, ctx) => {
    const { exitCode, stdout, stderr } = await runProgram(command, ctx);
    if (exitCode !== status) {
      throw new Error(
        `${command[0]} exited with status ${exitCode}, not ${status}, and said ${shown(stderr || stdout)}.`,
      );
    }
    compareText(`The output of ${command[0]}`, stdout, expected);
  });
}

/** Throws if the program does not start, or does not exit of itself. */
export async function runProgram(
  [program, ...args]: readonly string[],
  { home, dir, env: desktop }: Context,
  input = "",
): Promise<{ exitCode: number; stdout: string; stderr: string }> {
  const { execa } = await import("execa");
  const ownFolders = Object.keys(process.env).filter((name) => /^XDG_.*_HOME$/.test(name));
  const env = { ...Object.fromEntries(ownFolders.map((name) => [name, undefined])), ...desktop, HOME: home };
  const options = {
    cwd: dir,
    env,
    input,
    timeout: ATTEMPT_MS,
    killSignal: "SIGKILL",
    stripFinalNewline: false,
  } as const;
  const { exitCode, stdout, stderr, timedOut, code, signal } = await execa(program!, args, {
    ...options,
    reject: false,
  });
  if (exitCode !== undefined) return { exitCode, stdout, stderr };
  if (code === "ENOENT") throw new Error(`${program} is not installed, or not on the PATH.`);
  throw new Error(`${program} ${timedOut ? `did not end in ${seconds(ATTEMPT_MS)}` : `failed: ${code ?? signal}`}.`);
}
