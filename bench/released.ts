import { existsSync, mkdirSync } from "node:fs";
import { execa } from "execa";
import { packaged } from "../src/base/paths.js";

const COMMIT = "ecbf9ae";
const FOLDER = packaged("bench/out/released");

/** Builds the first release from git, once, and gives Node's arguments for its command. */
export async function releasedCommand(): Promise<string[]> {
  if (!existsSync(`${FOLDER}/dist`)) {
    mkdirSync(FOLDER, { recursive: true });
    await execa("git", ["archive", COMMIT], { cwd: packaged(""), buffer: false }).pipe("tar", ["-x", "-C", FOLDER]);
    await execa("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: FOLDER });
    await execa("npm", ["run", "build"], { cwd: FOLDER });
  }
  return [`${FOLDER}/bin/cuestep.js`];
}
