import { accessSync, constants, existsSync, statSync } from "node:fs";
import path from "node:path";
import { UsageError } from "../base/errors.js";

/** Throws a UsageError that says how to get a program, if it is not on the PATH. */
export function requireProgram(program: string, purpose: string, get = `Run: sudo apt-get install ${program}`): void {
  const why = whyNotRunnable(program, process.env.PATH);
  if (why) throw new UsageError(`${program} is needed ${purpose}, and ${why}. ${get}`);
}

/** Why a program cannot be started, or nothing if it can. */
export function whyNotRunnable(program: string, searchPath = ""): string | undefined {
  if (!program.includes("/")) {
    const found = searchPath.split(path.delimiter).some((folder) => isRunnable(path.join(folder, program)));
    return found ? undefined : "is not on the PATH";
  }
  if (!existsSync(program)) return "does not exist";
  return isRunnable(program) ? undefined : "is not an executable file";
}

function isRunnable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
