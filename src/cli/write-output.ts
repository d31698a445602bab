import { writeFileSync } from "node:fs";
import path from "node:path";
import { UsageError, messageOf } from "../errors.js";
import { makeFolders } from "../log/writer.js";

/** Writes a file that a flag names, making its folder if need be. */
export function writeOutput(file: string, content: string): void {
  try {
    makeFolders(path.dirname(path.resolve(file)));
    writeFileSync(file, content);
  } catch (error) {
    throw new UsageError(`Cannot write ${file}: ${messageOf(error)}`);
  }
}
