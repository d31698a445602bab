import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { UsageError, messageOf } from "../base/errors.js";
import { Halt } from "../base/halt.js";

/** Marks a folder as one that `--save-home` made, and so may replace. */
const MARK = ".cuestep-home";

export function checkReplaceable(folder: string, saver = "--save-home"): void {
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats || (stats.isDirectory() && (readdirSync(folder).length === 0 || existsSync(path.join(folder, MARK)))))
    return;
  throw new UsageError(`${saver} would replace ${folder}, which is not empty and is not a saved home.`);
}

/** The old home stays until the new one is whole. It may hold a signed-in session, so only its owner can read it. */
export async function replaceSavedHome(folder: string, copyTo: (draft: string) => Promise<void>): Promise<void> {
  const draft = `${path.resolve(folder)}.${process.pid}.tmp`;
  try {
    mkdirSync(draft, { recursive: true, mode: 0o700 });
    await copyTo(draft);
    writeFileSync(path.join(draft, MARK), "");
    checkReplaceable(folder);
    rmSync(folder, { recursive: true, force: true });
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    throw new Halt("setup", `The home could not be saved to ${folder}: ${messageOf(error)}`);
  }
}
