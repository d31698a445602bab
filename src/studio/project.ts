import { existsSync } from "node:fs";
import path from "node:path";
import { UsageError } from "../base/errors.js";
import { isInside, portablePath, realPath } from "../base/paths.js";
import { readText } from "../base/read-text.js";
import { isScript, journeysIn } from "../journeys/discover.js";
import { scenariosOf } from "./formats/feature.js";
import type { ListedJourney } from "./protocol.js";

export function isFeature(file: string): boolean {
  return /\.feature$/i.test(file);
}

/** The journeys in `steps/`, or with no such folder in the whole project. It runs none of their code. */
export function listJourneys(): ListedJourney[] {
  return journeysIn(existsSync("steps") ? "steps" : ".").flatMap(({ file }) => {
    const name = portablePath(file);
    const titles = isFeature(file) ? titlesIn(file) : [];
    return titles.length > 0 ? titles.map((title, nth) => ({ name, nth, title })) : [{ name, nth: 0 }];
  });
}

/** One that does not parse is listed all the same, and says why when it is opened. */
function titlesIn(file: string): string[] {
  try {
    return scenariosOf(readText(file)).map(({ title }) => title);
  } catch {
    return [];
  }
}

/** The file's full path. Throws a UsageError if it is outside the project, with links followed. */
export function inProject(name: string): string {
  const file = path.resolve(name);
  if (isInside(realPath(file), realPath("."))) return file;
  throw new UsageError(`${name} is outside the project, and the studio writes only inside that.`);
}

/** The same, for a journey that is about to be made. */
export function newFile(name: string): string {
  const file = inProject(name.trim());
  if (!isScript(file) && !isFeature(file)) throw new UsageError("A journey's name ends in .ts or .feature.");
  if (existsSync(file)) throw new UsageError(`${name} is there already. Choose another name.`);
  return file;
}
