import path from "node:path";
import { globSync } from "tinyglobby";
import { UsageError } from "../base/errors.js";
import { discover, foundAt, isScript, setupsOf, type Found } from "../journeys/discover.js";
import type { JourneyLoader, LoadedJourney } from "../journeys/loader.js";
import { phraseFilesOf } from "../journeys/plain/phrase-files.js";
import { lockfileOf } from "../judge/lock/lockfile.js";
import { picturesOf } from "../runner/journey.js";
import { withImports } from "./guard.js";

/**
 * Gives a function that lists the files which decide the verdicts of this journey, and of the others in its folder:
 * step files, `_setup` and phrase files, what they import, pictures, lockfiles, and whatever `globs` match.
 */
export async function protectedFiles(
  entry: LoadedJourney,
  loader: JourneyLoader,
  globs: string[],
): Promise<() => Promise<string[]>> {
  const matched = (glob: string): string[] => globSync(glob, { absolute: true, dot: true, ignore: "**/.git/**" });
  const idle = globs.find((glob) => matched(glob).length === 0);
  if (idle) throw new UsageError(`--protect ${idle} matches no file.`);

  const entries = [entry];
  const add = async (found: Found): Promise<void> => {
    // Another journey that is not valid is still protected, if not its pictures.
    entries.push(...(await loader.loadAll([found]).catch(() => (found.certain ? [found] : []))));
  };
  for (const found of discover([entry.file, path.dirname(entry.file)], () => undefined)) {
    // A script that is not surely a journey may be the app's, and must not be imported to find out.
    if (found.file !== entry.file && (found.certain || !isScript(found.file))) await add(found);
  }
  for (const { journey } of entries) {
    const home = journey?.app?.home ?? "";
    if (isScript(home) && !entries.some(({ file }) => file === home)) await add(foundAt(home, true));
  }

  const files = [...new Set(entries.map(({ file }) => file))];
  const pictures = entries.flatMap(({ file, journey }) => {
    const { images = [], snapshots = [] } = journey ? picturesOf(journey) : {};
    return [...images, ...snapshots].map((name) => path.resolve(path.dirname(file), name));
  });
  return async () => {
    const scripts = files.flatMap((file) => [
      ...(isScript(file) ? [file] : phraseFilesOf(file)),
      ...setupsOf(file, ["."]),
    ]);
    return [
      ...files,
      ...(await withImports([...new Set(scripts)])),
      ...pictures,
      ...files.map(lockfileOf),
      ...globs.flatMap(matched),
    ];
  };
}
