import { createHash } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import { slug } from "../../author/write/describe.js";
import { UsageError, messageOf } from "../../base/errors.js";
import { shortPath, statOrNothing } from "../../base/paths.js";
import { readText } from "../../base/read-text.js";
import { makeFolders, writeOutput } from "../../base/write-output.js";

const MARK = /^\/\/ Written by cuestep explore, which replaces it unless it is edited: (\w+)\n/;

/** The folder that `-o` names. What an earlier exploration left there is replaced, unless someone has edited it. */
export class Folder {
  readonly root: string;
  readonly #taken = new Set<string>();

  constructor(given: string) {
    this.root = path.resolve(given);
    if (statOrNothing(this.root)?.isFile())
      throw new UsageError(`-o takes a folder, and ${shortPath(this.root)} is a file.`);
    try {
      makeFolders(this.root);
    } catch (error) {
      throw new UsageError(`Cannot write to ${given}: ${messageOf(error)}`);
    }
  }

  path(...names: string[]): string {
    return path.join(this.root, ...names);
  }

  clear(): void {
    for (const file of globSync("{flows,findings,drafts}/*.ts", { cwd: this.root, absolute: true })) {
      const text = readText(file).replaceAll("\r\n", "\n");
      if (MARK.exec(text)?.[1] !== digestOf(text.replace(MARK, ""))) continue;
      for (const each of [file, file.replace(/ts$/, "gif")]) rmSync(each, { force: true });
    }
    for (const file of globSync("screens/screen-*.png", { cwd: this.root, absolute: true })) rmSync(file);
  }

  /** A path for a step file that no other has. */
  newFile(folder: "flows" | "findings" | "drafts", name: string): string {
    const stem = slug(name, "_") || "step";
    for (let number = 1; ; number++) {
      const file = this.path(folder, `${stem}${number > 1 ? `_${number}` : ""}.ts`);
      if (this.#taken.has(file) || existsSync(file)) continue;
      this.#taken.add(file);
      return file;
    }
  }

  writeSteps(file: string, text: string): void {
    writeOutput(
      file,
      `// Written by cuestep explore, which replaces it unless it is edited: ${digestOf(text)}\n${text}`,
    );
  }
}

function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}
