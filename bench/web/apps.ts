import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { execa } from "execa";
import { packaged } from "../../src/base/paths.js";

export const OUT = packaged("bench/out/web");
const PACKAGES = packaged("bench/node_modules");

/** Puts the apps, as their packages have them, in the folder that the journeys' server serves. */
export async function installApps(): Promise<void> {
  rmSync(OUT, { recursive: true, force: true });
  mkdirSync(`${OUT}/site`, { recursive: true });
  symlinkSync(`${PACKAGES}/todomvc/examples`, `${OUT}/site/todomvc`);
  symlinkSync(`${PACKAGES}/jsoneditor`, `${OUT}/site/jsoneditor`);
  const wiki = `${PACKAGES}/tiddlywiki`;
  const page = ["--render", "$:/core/save/all", "index.html", "text/plain"];
  await execa("node", [
    `${wiki}/tiddlywiki.js`,
    `${wiki}/editions/empty`,
    "--output",
    `${OUT}/site/tiddlywiki`,
    ...page,
  ]);
}
