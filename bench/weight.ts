import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { packaged } from "../src/base/paths.js";
import type { Row } from "./row.js";

const MOST_MB = 250;

/** What `npm install` of the packed cuestep takes on the disk. */
export async function weightRows(): Promise<Row[]> {
  const cwd = packaged("bench/out/install");
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  await execa("npm", ["pack", "--ignore-scripts", "--pack-destination", cwd], { cwd: packaged(".") });
  const [file] = readdirSync(cwd);
  writeFileSync(path.join(cwd, "package.json"), "{}");
  await execa("npm", ["install", "--no-audit", `./${file}`], { cwd });
  const mb = parseInt((await execa("du", ["-sm", "node_modules"], { cwd })).stdout);
  return [{ measure: "A production install", cuestep: `${mb} MB`, bar: `under ${MOST_MB} MB`, met: mb < MOST_MB }];
}
