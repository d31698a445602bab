import { existsSync, realpathSync, statSync, type Stats } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const here = fileURLToPath(import.meta.url);
const SOURCE = path.join(path.dirname(here), "..");

export const RUNS_FROM_SOURCE = here.endsWith(".ts");

/** A file that ships in the package, by its path from the package's root. */
export function packaged(file: string): string {
  return path.join(SOURCE, "..", file);
}

/** The command that runs one of our modules in a process of its own. */
export function nodeCommand(name: string): string[] {
  const tsx = (): string => pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;
  return [process.execPath, ...(RUNS_FROM_SOURCE ? ["--import", tsx()] : []), ownModule(name)];
}

/** One of our modules, by its path in src/ with no extension: the source under tsx, else the compiled file. */
export function ownModule(name: string): string {
  return path.join(SOURCE, name + path.extname(here));
}

/** A path with its links followed, as far as it exists. */
export function realPath(file: string): string {
  const full = path.resolve(file);
  return existsSync(full) ? realpathSync(full) : path.join(realPath(path.dirname(full)), path.basename(full));
}

export function isInside(file: string, folder: string): boolean {
  return file === folder || file.startsWith(path.join(folder, path.sep));
}

/** Nothing for any path that cannot be looked at, even one that is too long to be a path. */
export function statOrNothing(file: string): Stats | undefined {
  try {
    return statSync(file);
  } catch {
    return undefined;
  }
}

/** Relative to the working folder if it is inside it. */
export function shortPath(file: string): string {
  const relative = path.relative(process.cwd(), file);
  return relative.startsWith("..") ? file : relative;
}

/** From a folder, with forward slashes on any system. */
export function portablePath(file: string, from = "."): string {
  return path.relative(from, file).replaceAll(path.sep, "/") || ".";
}

/** With `home` in place of a `~` at its start. */
export function withHome(file: string, home: string): string {
  return file.replace(/^~(?=\/|$)/, () => home);
}
