import path from "node:path";
import { fileURLToPath } from "node:url";

const here = fileURLToPath(import.meta.url);

export const RUNS_FROM_SOURCE = here.endsWith(".ts");

/** A file that ships in the package, by its path from the package's root. */
export function packaged(file: string): string {
  return path.join(path.dirname(here), "..", file);
}

/** One of our modules, by its path in src/ with no extension: the source under tsx, else the compiled file. */
export function ownModule(name: string): string {
  return path.join(path.dirname(here), name + path.extname(here));
}
