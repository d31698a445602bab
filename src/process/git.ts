import { execa, type Options } from "execa";

const LIMIT_MS = 120_000;

/** Runs git in a folder, and gives its output. Throws git's own complaint if it fails. */
export async function git(cwd: string, args: string[], options: Pick<Options, "env" | "input"> = {}): Promise<string> {
  // With `cleanup`, execa would set signal handlers in a program that uses the API.
  const done = await execa("git", args, { ...options, cwd, reject: false, timeout: LIMIT_MS, cleanup: false });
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

/** The top of the first repository that one of these folders is in. */
export async function repositoryOf(folders: readonly string[]): Promise<string | undefined> {
  for (const folder of folders) {
    const top = await askGit(folder, "rev-parse", "--show-toplevel");
    if (top) return top;
  }
  return undefined;
}

/** The files under a folder that git tracks or would, from that folder. Nothing, outside a repository. */
export async function filesKnownToGit(folder: string): Promise<string[] | undefined> {
  const listed = await askGit(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  return listed === undefined ? undefined : [...new Set(pathsIn(listed))];
}
