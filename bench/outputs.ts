import { appendFileSync, cpSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { chromium } from "playwright-core";
import { packaged } from "../src/base/paths.js";
import { cuestep, pass } from "./cli.js";
import { requirePackages } from "./corpus/needs.js";
import { median, timed, type Row } from "./row.js";

const DEMO = packaged("steps/demo_submit.ts");
const COUNTER = packaged("bench/journeys/counter.ts");
const OUT = packaged("bench/out/outputs");
const ROUNDS = 7;

/** What recording costs a run, and how the video and the report grow. */
export async function outputRows(): Promise<Row[]> {
  await requirePackages(["ffmpeg", "chromium"]);
  rmSync(OUT, { recursive: true, force: true });
  mkdirSync(OUT, { recursive: true });
  return [await recording(), await rendering(), await opening()];
}

function row(measure: string, [small, large]: number[], ratio: number, most: number): Row {
  const figures = `${Math.round(small!)} ms, ${Math.round(large!)} ms (${ratio.toFixed(2)})`;
  return { measure, cuestep: figures, bar: `ratio under ${most}`, met: ratio < most };
}

async function recording(): Promise<Row> {
  const plain: number[] = [];
  const recorded: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    plain.push((await pass([DEMO])).ms);
    recorded.push((await pass([DEMO, "--record"])).ms);
  }
  const times = [median(plain), median(recorded)];
  return row("The demo journey, without and with `--record`", times, times[1]! / times[0]!, 1.25);
}

async function rendering(): Promise<Row> {
  const times: number[] = [];
  for (const steps of [10, 100]) {
    const { log } = (await pass([COUNTER, "--record"], { PAGES: String(steps) })).runs[0]!;
    times.push((await timed(() => cuestep(["video", log, "-o", path.join(OUT, "run.mp4")]))) / steps);
  }
  return row("Time to render each step of a video, runs of 10 and 100 steps", times, times[1]! / times[0]!, 1.1);
}

async function opening(): Promise<Row> {
  const { log } = (await pass([COUNTER, "--size", "900x620"], { PAGES: "3" })).runs[0]!;
  const logs = Array.from({ length: 200 }, (_, at) => copyAs(log, at));
  const browser = await chromium.launch({ executablePath: (await execa("which", ["chromium"])).stdout });
  try {
    const times: number[] = [];
    for (const count of [1, 200]) {
      const file = path.join(OUT, `${count}.html`);
      await cuestep(["report", ...logs.slice(0, count), "-o", file]);
      const rounds: number[] = [];
      for (let round = 0; round < ROUNDS; round++) {
        const page = await browser.newPage();
        rounds.push(await timed(() => page.goto(pathToFileURL(file).href).then(() => page.screenshot())));
        await page.close();
      }
      times.push(median(rounds));
    }
    return row("Time for Chromium to show a report, of 1 run and of 200", times, times[1]! / times[0]!, 5);
  } finally {
    await browser.close();
  }
}

/** The run as another journey's. A report stores equal screenshots once, so each copy's get bytes of their own. */
function copyAs(log: string, number: number): string {
  const run = path.basename(log, ".jsonl");
  const folder = path.join(OUT, String(number), run);
  const copy = path.join(OUT, String(number), `${run}.jsonl`);
  cpSync(path.join(path.dirname(log), run), folder, { recursive: true });
  for (const name of readdirSync(folder)) appendFileSync(path.join(folder, name), String(number));
  writeFileSync(copy, readFileSync(log, "utf8").replaceAll("counter.ts", `counter-${number}.ts`));
  return copy;
}
