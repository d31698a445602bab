import { constants, cpSync } from "node:fs";
import path from "node:path";
import { glob } from "tinyglobby";
import { isInside, statOrNothing } from "../base/paths.js";
import { filesKnownToGit } from "../process/git.js";

/** A larger file is no source, and is not copied for an agent. */
const LARGEST_BYTES = 2 ** 20;

/** The files that an agent may see, from `root`. */
export async function projectFiles(root: string, runsDir: string): Promise<string[]> {
  const all = (await filesKnownToGit(root)) ?? (await glob("**", { cwd: root, ignore: "**/node_modules/**" }));
  return all.filter((file) => {
    const full = path.join(root, file);
    const stats = statOrNothing(full);
    const isPrivate = isInside(full, runsDir) || /(^|\/)(node_modules\/|browser-state\.json$)/.test(file);
    return stats?.isFile() && stats.size <= LARGEST_BYTES && !isPrivate;
  });
}

export function copyFiles(root: string, files: readonly string[], to: string): void {
  for (const file of files)
    cpSync(path.join(root, file), path.join(to, file), { mode: constants.COPYFILE_FICLONE, verbatimSymlinks: true });
}
