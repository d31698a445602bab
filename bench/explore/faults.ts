import { contains } from "../../src/base/boxes.js";
import { click } from "../../src/dsl/actions.js";
import { GRAVE } from "../../src/explore/faults/fault.js";
import { checkApp } from "../../src/journeys/loose-parts.js";
import { WORKSHOPS } from "../../test/e2e/workshop/apps.js";
import { Random } from "../corpus/random.js";
import { countRow, type Row } from "../row.js";
import { explore, withDriver } from "./run.js";

const URL = "http://127.0.0.1:8323/";
const LIMIT_MS = 300_000;

/** The implanted faults of the Workshop that `explore` finds, and that random clicks do in the same time. */
export async function exploreFaultRows(): Promise<Row[]> {
  const total = { implanted: 0, found: 0, random: 0, extra: 0, longestMs: 0 };
  for (const [toolkit, { command, faults }] of Object.entries(WORKSHOPS)) {
    const env = { FAULTS: JSON.stringify(faults) };
    const { findings, ms } = await explore(toolkit, argumentsFor(toolkit), env);
    const confirmed = findings.filter(({ replayed }) => replayed !== false);
    const implanted = Object.values(faults);
    const app = checkApp({ command, env, window: /^/, url: toolkit === "web" ? URL : undefined });
    total.implanted += implanted.length;
    total.found += countAmong(implanted, confirmed);
    total.extra += findings.length - countAmong(implanted, findings);
    total.random += countAmong(implanted, await clickAtRandom(app, ms));
    total.longestMs = Math.max(total.longestMs, ms);
  }
  const { implanted, found, random, extra, longestMs } = total;
  return [
    {
      measure: `Implanted faults that \`explore\` finds and replays, in ${Math.round(longestMs / 1000)} s an app or less`,
      cuestep: `${found} of ${implanted}, and ${extra} besides`,
      bar: "90%, in 5 minutes an app",
      met: found >= 0.9 * implanted && longestMs <= LIMIT_MS,
    },
    { measure: "Those that random clicks meet in the same time", cuestep: `${random} of ${implanted}` },
  ];
}

/** The same apps with no fault, each twice with one seed. */
export async function exploreCleanRows(): Promise<Row[]> {
  const total = { alarms: 0, same: 0, apps: 0 };
  for (const toolkit of Object.keys(WORKSHOPS)) {
    const runs = [await explore("clean", argumentsFor(toolkit)), await explore("clean", argumentsFor(toolkit))];
    total.alarms += runs.flatMap(({ findings }) => findings).filter(({ kind }) => GRAVE.includes(kind)).length;
    total.same += Number(JSON.stringify(runs[0]!.flows) === JSON.stringify(runs[1]!.flows));
    total.apps++;
  }
  const { alarms, same, apps } = total;
  return [
    {
      measure: "Crashes, hangs, exceptions and bad text in the same apps with no fault",
      cuestep: String(alarms),
      bar: "0",
      met: alarms === 0,
    },
    countRow("Of those apps, two runs with one seed gave the same flows", same, apps),
  ];
}

function argumentsFor(toolkit: string): string[] {
  return [...(toolkit === "web" ? ["--url", URL] : []), "--", ...WORKSHOPS[toolkit]!.command];
}

/** Each finding stands for at most one implanted fault of its kind. */
function countAmong(implanted: readonly string[], findings: readonly { kind: string }[]): number {
  const counts = [...new Set(implanted)].map((kind) =>
    Math.min(implanted.filter((each) => each === kind).length, findings.filter((each) => each.kind === kind).length),
  );
  return counts.reduce((sum, count) => sum + count, 0);
}

/** Clicks anywhere in the top window or menu. It has the explorer's own eyes for faults, and replays nothing. */
function clickAtRandom(app: ReturnType<typeof checkApp>, ms: number): Promise<{ kind: string }[]> {
  const random = new Random(1);
  const deadline = performance.now() + ms;
  return withDriver(app, async (driver) => {
    const faults = new Map((await driver.restart()).map((fault) => [fault.key, fault]));
    const first = driver.sight.shape;
    while (performance.now() < deadline) {
      if (!driver.isUsable) await driver.restart(first);
      const { layer, controls } = driver.sight;
      const { x, y, width, height } = layer.box;
      const point = { x: random.between(x, x + width - 1), y: random.between(y, y + height - 1) };
      const key = controls.find(({ box }) => contains(box, point))?.name ?? "";
      const outcome = await driver.make({ kind: "leave", key, rank: 0, words: key, actions: [click(point)] });
      for (const fault of outcome.faults) faults.set(fault.key, fault);
    }
    return [...faults.values()];
  });
}
