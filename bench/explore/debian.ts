import { mkdirSync } from "node:fs";
import path from "node:path";
import { packaged } from "../../src/base/paths.js";
import type { Driver } from "../../src/explore/driver.js";
import type { Control } from "../../src/explore/sight/control.js";
import type { Area } from "../../src/explore/write/areas.js";
import { checkApp } from "../../src/journeys/loose-parts.js";
import { run } from "../cli.js";
import { requirePackages } from "../corpus/needs.js";
import { FLAT } from "../memory.js";
import type { Row } from "../row.js";
import { explore, withDriver } from "./run.js";

/** None of them guided how the explorer moves. `APPS` may name others. */
const APPS = process.env.APPS?.split(",") ?? ["galculator", "geany", "gtkhash", "qpdfview", "retext"];
const REPEATS = 5;
/** A longer menu lists languages or encodings. */
const LONGEST_MENU = 30;

/** How many of each app's dialogs `explore` reaches in its five minutes, and how many of its flows always pass. */
export async function exploreAppRows(): Promise<Row[]> {
  await requirePackages(APPS);
  return inScratchFolder(appRows);
}

async function appRows(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const app of APPS) {
    const { flows, findings, read } = await explore(app, ["--", app]);
    const screens = read<Area[]>("areas.json").flatMap((area) => area.screens);
    const dialogs = await withDriver(checkApp({ command: [app], window: /^/ }), dialogTitles);
    const reached = dialogs.filter((title) => screens.some(({ titles }) => titles.includes(title)));
    const files = flows.map(({ stepfile }) => stepfile);
    const { runs = [] } = files.length > 0 ? await run([...files, "--repeat", String(REPEATS)]) : {};
    const isSteady = (file: string): boolean =>
      runs.every(({ stepfile, status }) => path.resolve(stepfile) !== file || status === "passed");
    const steady = flows.filter(({ stepfile }) => isSteady(stepfile)).length;
    const kinds = findings.map(({ kind }) => kind).join(", ") || "none";
    const missed = dialogs.filter((title) => !reached.includes(title));
    rows.push(
      {
        measure: `${app}: dialogs of its menus that are reached`,
        cuestep: [`${reached.length} of ${dialogs.length}`, ...missed.map((title) => `not "${title}"`)].join(", "),
        bar: "80%",
        met: reached.length > 0 && reached.length >= 0.8 * dialogs.length,
      },
      {
        measure: `${app}: flows that pass ${REPEATS} runs of ${REPEATS}`,
        cuestep: `${steady} of ${flows.length}`,
        bar: "95%",
        met: steady > 0 && steady >= 0.95 * flows.length,
      },
      { measure: `${app}: findings, to check by eye`, cuestep: kinds },
    );
  }
  return rows;
}

export async function exploreMemoryRows(): Promise<Row[]> {
  await requirePackages(["geany"]);
  const peakIn = async (time: string): Promise<number> =>
    (await inScratchFolder(() => explore("memory", ["--max-time", time, "--", "geany"]))).peakMb;
  const short = await peakIn("3m");
  const long = await peakIn("30m");
  const cuestep = `${Math.round(short)} MB, ${Math.round(long)} MB (${(long / short).toFixed(2)})`;
  return [
    {
      measure: "Peak memory of `explore`, 3 minutes and 30",
      cuestep,
      bar: `ratio ${FLAT} or less`,
      met: long <= short * FLAT,
    },
  ];
}

/** An app may write in its working folder. */
async function inScratchFolder<T>(work: () => Promise<T>): Promise<T> {
  const before = process.cwd();
  const folder = packaged("bench/out/explore/scratch");
  mkdirSync(folder, { recursive: true });
  process.chdir(folder);
  return work().finally(() => process.chdir(before));
}

/** Chooses every item of every menu, each from a fresh start, and gives the titles of the windows that open. */
async function dialogTitles(driver: Driver): Promise<string[]> {
  await driver.restart();
  const first = driver.sight;
  const titles = new Set<string>();
  const ways = first.controls.filter(({ opensMenu }) => opensMenu).map((menu): Control[] => [menu]);
  for (const way of ways) {
    await driver.restart(first.shape);
    for (const control of way) await driver.make({ kind: "click", key: control.key, rank: 0, control });
    if (!driver.isUsable) continue;
    const { layer, controls } = driver.sight;
    if (layer.kind === "dialog") titles.add(layer.title);
    const items = layer.kind === "menu" && controls.length <= LONGEST_MENU && way.length < 3 ? controls : [];
    const isPlain = ({ role, enabled, checked }: Control): boolean =>
      enabled && role === "menuitem" && checked === undefined;
    ways.push(
      ...items
        .filter((item) => isPlain(item) && !way.some(({ key }) => key === item.key))
        .map((item) => [...way, item]),
    );
  }
  return [...titles];
}
