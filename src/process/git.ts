import { execa, type Options } from "execa";

const LIMIT_MS = 120_000;

/** Runs git in a folder, and gives its output. Throws git's own complaint if it fails. */
export async function git(cwd: string, args: string[], options: Pick<Options, "env" | "input"> = {}): Promise<string> {
  const done = await execa("git", args, { ...options, cwd, reject: false, timeout: LIMIT_MS });
  if (done.failed) throw new Error(`git ${args[0]} failed: ${done.stderr || done.stdout || done.shortMessage}`.trim());
  return done.stdout;
}

/** The same, for a question that has no answer outside a repository, or without git. */
export function askGit(cwd: string, ...args: string[]): Promise<string | undefined> {
  return git(cwd, args).catch(() => undefined);
}

/** The paths in the output of a command that was given `-z`. */
export function pathsIn(output = ""): string[] {
  return output.split("\0").filter(Boolean);
}
