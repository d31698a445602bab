import { copyFileSync, lstatSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { UsageError, messageOf } from "./errors.js";

/** Writes a file that a flag names, making its folder if need be. If that fails, an older file is still whole. */
export function writeOutput(file: string, content: string | Buffer | { copyOf: string }): void {
  const write = (to: string): void =>
    typeof content === "object" && "copyOf" in content ? copyFileSync(content.copyOf, to) : writeFileSync(to, content);
  const draft = path.join(path.dirname(file), `.cuestep-${process.pid}.draft`);
  try {
    makeFolders(path.dirname(path.resolve(file)));
    // A link, or a device such as /dev/stdout, is written through and not replaced.
    if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return write(file);
    try {
      write(draft);
      renameSync(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch (error) {
    throw new UsageError(`Cannot write ${file}: ${messageOf(error)}`);
  }
}

/** Node's own recursive mkdir never returns for a path under /proc. */
export function makeFolders(dir: string, parentExists = false): void {
  try {
    mkdirSync(dir);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EEXIST") return;
    if (code !== "ENOENT" || parentExists) throw error;
    makeFolders(path.dirname(dir));
    makeFolders(dir, true);
  }
}
