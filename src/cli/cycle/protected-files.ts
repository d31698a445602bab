import path from "node:path";
import { globSync } from "tinyglobby";
import { withImports } from "../../cycle/guard.js";
import { picturesOf } from "../../dsl/parts.js";
import { UsageError } from "../../errors.js";
import { lockfileOf } from "../../judge/lock/lockfile.js";
import { discover, foundAt, isScript, setupsOf } from "../../suite/discover.js";
import type { Entry, Survey } from "../survey.js";

/**
 * Gives a function that lists the files which decide the verdicts of this journey, and of the others in its folder:
 * step files, `_setup` files, what they import, pictures, lockfiles, and whatever `globs` match.
 */
export async function protectedFiles(entry: Entry, survey: Survey, globs: string[]): Promise<() => Promise<string[]>> {
  const matched = (glob: string): string[] => globSync(glob, { absolute: true, dot: true, ignore: "**/.git/**" });
  const idle = globs.find((glob) => matched(glob).length === 0);
  if (idle) throw new UsageError(`--protect ${idle} matches no file.`);

  const entries = new Map([[entry.file, entry]]);
  const add = async (file: string): Promise<void> => {
    // Another journey that is not valid is still protected, if not its pictures.
    const found = foundAt(file, false);
    if (!entries.has(file)) entries.set(file, await survey.load(found).catch(() => found));
  };
  for (const { file } of discover([entry.file, path.dirname(entry.file)], () => undefined)) await add(file);
  for (const { journey } of entries.values()) if (isScript(journey?.app?.home ?? "")) await add(journey!.app!.home!);

  const files = [...entries.keys()];
  const pictures = [...entries.values()].flatMap(({ file, journey }) =>
    (journey ? Object.values(picturesOf(journey)).flat() : []).map((name) => path.resolve(path.dirname(file), name)),
  );
  return async () => {
    const scripts = new Set([...files.filter(isScript), ...files.flatMap((file) => setupsOf(file, ["."]))]);
    return [
      ...files,
      ...(await withImports([...scripts])),
      ...pictures,
      ...files.map(lockfileOf),
      ...globs.flatMap(matched),
    ];
  };
}
