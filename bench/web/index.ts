import { readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { packaged } from "../../src/base/paths.js";
import { findBrowser } from "../../src/desktop/registry.js";
import { RUNS, cuestep, pass } from "../cli.js";
import { countRow, median, type Row } from "../row.js";
import { OUT, installApps } from "./apps.js";
import { APP } from "./journeys/_phrases.js";

const JOURNEYS = packaged("bench/web/journeys");
const REPEATS = 20;
const TIMINGS = 7;
const CONFIG = `${OUT}/playwright.config.mjs`;

/** Runs each exported spec many times. */
export async function webRows(): Promise<Row[]> {
  const exported = await exportAll();
  let green = 0;
  for (const { spec } of exported) green += (await playwright(spec, `--repeat-each=${REPEATS}`)).green;
  const runs = exported.length * REPEATS;
  const measure = `Green runs of ${exported.length} exported specs`;
  return [countRow(measure, green, runs)];
}

/** Times each journey against its spec. */
export async function webSpeedRows(): Promise<Row[]> {
  const results: { name: string; own: number; spec: number }[] = [];
  for (const { name, journey, spec } of await exportAll()) {
    const times: { own: number; spec: number }[] = [];
    while (times.length < TIMINGS) times.push({ own: (await pass([journey])).ms, spec: (await playwright(spec)).ms });
    results.push({ name, own: median(times.map(({ own }) => own)), spec: median(times.map((each) => each.spec)) });
  }
  const ratios = results.map(({ own, spec }) => own / spec);
  const rowOf = (measure: string, ratio: number): Row => ({
    measure,
    cuestep: ratio.toFixed(2),
    bar: "2",
    met: ratio <= 2,
  });
  return [
    ...results.map(({ name, own, spec }) => ({
      measure: `${name}, against its spec`,
      cuestep: `${(own / spec).toFixed(2)} (${Math.round(own)} ms, ${Math.round(spec)} ms)`,
    })),
    rowOf("A web journey against its spec: the median", median(ratios)),
    rowOf("The same: the worst", Math.max(...ratios)),
  ];
}

/** Exports each journey over the apps from npm. */
async function exportAll(): Promise<{ name: string; journey: string; spec: string }[]> {
  await installApps();
  const webServer = { command: APP.command!.join(" "), cwd: JOURNEYS, url: APP.url, stderr: "ignore" };
  const use = { launchOptions: { executablePath: findBrowser() } };
  writeFileSync(
    CONFIG,
    `export default ${JSON.stringify({ testDir: "specs", outputDir: "results", workers: 1, webServer, use })};`,
  );
  const exported = [];
  for (const file of readdirSync(JOURNEYS).filter((each) => !each.startsWith("_"))) {
    const { name } = path.parse(file);
    const journey = path.join(JOURNEYS, file);
    const spec = `${OUT}/specs/${name}.spec.ts`;
    rmSync(spec, { force: true });
    await cuestep(["export", journey, "-o", spec, "--runs-dir", RUNS]);
    exported.push({ name, journey, spec });
  }
  return exported;
}

async function playwright(spec: string, ...flags: string[]): Promise<{ green: number; ms: number }> {
  const args = [packaged("node_modules/@playwright/test/cli.js"), "test", spec, "-c", CONFIG, "--reporter=json"];
  const { stdout, durationMs } = await execa(process.execPath, [...args, ...flags], { reject: false });
  return { green: (JSON.parse(stdout) as { stats: { expected: number } }).stats.expected, ms: durationMs };
}
