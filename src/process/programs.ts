import { existsSync } from "node:fs";
import path from "node:path";
import which from "which";
import { UsageError } from "../base/errors.js";

const INSTALLERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "brew", win32: "winget" };

export function installCommand(name: string): string {
  return `${INSTALLERS[process.platform] ?? "sudo apt-get"} install ${name}`;
}

/** Throws a UsageError that says how to get a program, if it is not on the PATH. */
export function requireProgram(program: string, purpose: string, get = `Run: ${installCommand(program)}`): void {
  const why = whyNotRunnable(program, process.env.PATH);
  if (why) throw new UsageError(`${program} is needed ${purpose}, and ${why}. ${get}`);
}

/** Why a program cannot be started, or nothing if it can. */
export function whyNotRunnable(program: string, searchPath = ""): string | undefined {
  if (findProgram(program, searchPath)) return undefined;
  if (program === path.basename(program)) return "is not on the PATH";
  return existsSync(program) ? "is not an executable file" : "does not exist";
}

/** The file that a program's name or path stands for. On Windows its extension may be left out. */
export function findProgram(program: string, searchPath = ""): string | undefined {
  return which.sync(program, { path: searchPath, nothrow: true }) ?? undefined;
}
