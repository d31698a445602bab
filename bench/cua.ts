import { readdirSync } from "node:fs";
import { poll } from "../src/base/clock.js";
import { packaged } from "../src/base/paths.js";
import { readLog, type LogEvent } from "../src/log/index.js";
import { CuaHost } from "../test/support/cua-server.js";
import { Network } from "../test/support/network.js";
import { RUNS, pass, run, type Ran } from "./cli.js";
import { countRow, median, type Row } from "./row.js";

const DEMOS = ["demo_open_form", "demo_submit"];
const SUBMIT = packaged("steps/demo_submit.ts");
export const BUGS = [
  "sign-in-refused",
  "form-never-opens",
  "toast-covers-item",
  "save-stores-nothing",
  "wrong-price",
  "late-error",
  "crash-on-save",
];
const REPEATS = 5;
const MOST_TIMES = 2;
const ROUND_TRIP_MS = 30;
const BROKEN_WITHIN_MS = 15_000;

/** The Cua driver, through the real computer-server, against the local driver. */
export function cuaSpeedRows(): Promise<Row[]> {
  return withHost(async (host) => {
    const rows: Row[] = [];
    for (const name of DEMOS) {
      const { cuestep, times } = await compare(packaged(`steps/${name}.ts`), host.url, REPEATS);
      const bar = `ratio ${MOST_TIMES} or less`;
      rows.push({ measure: `${name} over Cua, and locally`, cuestep, bar, met: times <= MOST_TIMES });
    }
    const far = await Network.to(host.port, ROUND_TRIP_MS);
    const { cuestep } = await compare(SUBMIT, far.url, 3).finally(() => far.close());
    return [...rows, { measure: `The same, with a round trip of ${ROUND_TRIP_MS} ms`, cuestep }];
  });
}

export function cuaFaultRows(): Promise<Row[]> {
  return withHost(async (host) => [await bugs(host), await killed(host)]);
}

async function withHost(measure: (host: CuaHost) => Promise<Row[]>): Promise<Row[]> {
  const host = await CuaHost.start();
  return measure(host).finally(() => host.stop());
}

/** The two take turns, so that a busy moment slows both. */
async function compare(file: string, url: string, repeats: number): Promise<{ cuestep: string; times: number }> {
  const remote: number[] = [];
  const local: number[] = [];
  for (let round = 0; round < repeats; round++) {
    remote.push((await pass([file, "--cua", url])).ms);
    local.push((await pass([file])).ms);
  }
  const a = median(remote);
  const b = median(local);
  return { cuestep: `${Math.round(a)} ms, ${Math.round(b)} ms (${(a / b).toFixed(2)})`, times: a / b };
}

async function bugs({ url }: CuaHost): Promise<Row> {
  let same = 0;
  for (const DEMO_BUG of BUGS) {
    const remote = haltOf(await run([SUBMIT, "--cua", url], { DEMO_BUG }));
    const local = haltOf(await run([SUBMIT], { DEMO_BUG }));
    if (local && local.step === remote?.step && local.reason === remote.reason) same += 1;
  }
  return countRow("Implanted bugs that halt over Cua at the same step, for the same reason", same, BUGS.length);
}

async function killed(host: CuaHost): Promise<Row> {
  const earlier = new Set(readdirSync(RUNS));
  const running = run([SUBMIT, "--cua", host.url], { DEMO_SAVE_DELAY: "60000" });
  const isSaving = async (): Promise<boolean> => {
    const log = readdirSync(RUNS).find((name) => name.endsWith(".jsonl") && !earlier.has(name));
    return Boolean(log) && readLog(`${RUNS}/${log}`).events.some((each) => each.event === "act" && each.step === 4);
  };
  if (!(await poll(60_000, undefined, () => isSaving().catch(() => false)))) throw new Error("Step 4 never began.");
  await host.killServer();
  const since = performance.now();
  const halt = haltOf(await running);
  const ms = performance.now() - since;
  return {
    measure: "From a Cua server killed in mid-step to a broken run",
    cuestep: `${Math.round(ms)} ms`,
    bar: `${BROKEN_WITHIN_MS} ms or less`,
    met: halt?.reason === "desktop-error" && ms <= BROKEN_WITHIN_MS,
  };
}

function haltOf({ events }: Ran): Extract<LogEvent, { event: "halt" }> | undefined {
  return events.find((event) => event.event === "halt");
}
