import { existsSync, readdirSync } from "node:fs";
import path from "node:path";

const PHRASE_FILE = /(^_|\.)phrases\.[cm]?[jt]s$/;

/**
 * The phrase files that a `.feature` or `.md` journey loads, outermost first: those in its folder, and in the folders
 * above it up to the project's. Outside any project, the working folder is the last.
 */
export function phraseFilesOf(journey: string): string[] {
  const folders = [path.dirname(path.resolve(journey))];
  while (folders.at(-1) !== path.dirname(folders.at(-1)!)) folders.push(path.dirname(folders.at(-1)!));
  const project = folders.findIndex((each) =>
    [".git", "package.json"].some((name) => existsSync(path.join(each, name))),
  );
  const last = project >= 0 ? project : Math.max(0, folders.indexOf(process.cwd()));
  return folders
    .slice(0, last + 1)
    .reverse()
    .flatMap((folder) => {
      const names = readdirSync(folder).filter((name) => PHRASE_FILE.test(name));
      return names.sort().map((name) => path.join(folder, name));
    });
}
