import { readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { packaged } from "../../src/base/paths.js";
import { findBrowser } from "../../src/desktop/registry.js";
import { RUNS, cuestep, pass } from "../cli.js";
import { median, type Row } from "../row.js";
import { OUT, installApps } from "./apps.js";
import { APP } from "./journeys/_phrases.js";

const JOURNEYS = packaged("bench/web/journeys");
const REPEATS = 20;
const TIMINGS = 3;

/** Exports each journey over the apps from npm, and repeats and times its spec. */
export async function webRows(): Promise<Row[]> {
  await installApps();
  const webServer = { command: APP.command!.join(" "), cwd: JOURNEYS, url: APP.url, stderr: "ignore" };
  const use = { launchOptions: { executablePath: findBrowser() } };
  const config = `${OUT}/playwright.config.mjs`;
  writeFileSync(
    config,
    `export default ${JSON.stringify({ testDir: "specs", outputDir: "results", workers: 1, webServer, use })};`,
  );
  const playwright = async (spec: string, ...flags: string[]): Promise<{ green: number; ms: number }> => {
    const args = [
      packaged("node_modules/@playwright/test/cli.js"),
      "test",
      spec,
      "-c",
      config,
      "--reporter=json",
      ...flags,
    ];
    const { stdout, durationMs } = await execa(process.execPath, args, { reject: false });
    return { green: (JSON.parse(stdout) as { stats: { expected: number } }).stats.expected, ms: durationMs };
  };

  const results: { name: string; green: number; own: number; spec: number }[] = [];
  for (const file of readdirSync(JOURNEYS).filter((each) => !each.startsWith("_"))) {
    const { name } = path.parse(file);
    const journey = path.join(JOURNEYS, file);
    const spec = `${OUT}/specs/${name}.spec.ts`;
    rmSync(spec, { force: true });
    await cuestep(["export", journey, "-o", spec, "--runs-dir", RUNS]);
    const { green } = await playwright(spec, `--repeat-each=${REPEATS}`);
    const times: { own: number; spec: number }[] = [];
    while (times.length < TIMINGS) times.push({ own: (await pass([journey])).ms, spec: (await playwright(spec)).ms });
    results.push({
      name,
      green,
      own: median(times.map(({ own }) => own)),
      spec: median(times.map((each) => each.spec)),
    });
  }

  const green = results.reduce((sum, each) => sum + each.green, 0);
  const runs = results.length * REPEATS;
  const ratios = results.map(({ own, spec }) => own / spec);
  return [
    {
      measure: `Green runs of ${results.length} exported specs`,
      cuestep: `${green} of ${runs}`,
      bar: "all",
      met: green === runs,
    },
    ...results.map(({ name, own, spec }) => ({
      measure: `${name}, against its spec`,
      cuestep: `${(own / spec).toFixed(2)} (${Math.round(own)} ms, ${Math.round(spec)} ms)`,
    })),
    {
      measure: "A web journey against its spec: the median",
      cuestep: median(ratios).toFixed(2),
      bar: "2",
      met: median(ratios) <= 2,
    },
    {
      measure: "The same: the worst",
      cuestep: Math.max(...ratios).toFixed(2),
      bar: "2",
      met: Math.max(...ratios) <= 2,
    },
  ];
}
