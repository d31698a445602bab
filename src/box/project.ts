import { existsSync, lstatSync } from "node:fs";
import path from "node:path";
import { glob } from "tinyglobby";
import { UsageError } from "../base/errors.js";
import { askGit, pathsIn } from "../process/git.js";

const MB = 1024 * 1024;
/** More than this is a build or a home folder, not journeys. */
const MOST_BYTES = 200 * MB;
const NEVER_SENT = /(^|\/)(node_modules|\.git)(\/|$)/;

/** A path as the box knows it: from the current folder, with forward slashes. Nothing if it is outside. */
export function inProject(file: string): string | undefined {
  const parts = path.relative(".", file).split(path.sep);
  return parts[0] === ".." || path.isAbsolute(parts.join(path.sep)) ? undefined : parts.join("/") || ".";
}

/** The files of the current folder that `box run` sends: what git does not ignore, or else all that is not hidden. */
export async function projectFiles(runsDir: string, included: string[]): Promise<string[]> {
  const known = pathsIn(await askGit(".", "ls-files", "-z", "--cached", "--others", "--exclude-standard"));
  const listed = known.length > 0 ? known : await glob("**", { ignore: ["**/node_modules"] });
  const runs = `${inProject(runsDir)}/`;
  const usual = listed.filter((file) => !NEVER_SENT.test(file) && !file.startsWith(runs));
  const sizes = new Map(usual.map((file) => [file, lstatSync(file, { throwIfNoEntry: false })?.size]));
  // Git also lists a file that has been deleted since the last commit.
  const files = [...sizes.keys()].filter((file) => sizes.get(file) !== undefined);
  const bytes = files.reduce((sum, file) => sum + sizes.get(file)!, 0);
  if (bytes > MOST_BYTES) {
    throw new UsageError(
      `This folder holds ${Math.ceil(bytes / MB)} MB to send, over the ${MOST_BYTES / MB} allowed. ` +
        "Run it from the journeys' own folder, or have git ignore the rest.",
    );
  }
  const all = [...files, ...included.map(sendable)];
  if (all.length === 0) throw new UsageError("This folder is empty. Run it from the one that holds the journeys.");
  return all;
}

export function sendable(file: string): string {
  if (!existsSync(file)) throw new UsageError(`There is no ${file}.`);
  const inside = inProject(file);
  if (inside) return inside;
  throw new UsageError(`${file} is outside the current folder, and only that is sent to the box.`);
}
