import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { packaged } from "../src/base/paths.js";
import { pass, type Ran } from "./cli.js";
import { FLAT } from "./memory.js";
import { releasedCommand } from "./released.js";
import { pairRow, type Row } from "./row.js";

/** A suite of 10 journeys against one of 100, each its own file. */
export async function suiteRows(): Promise<Row[]> {
  const few = await suiteOf(10);
  const many = await suiteOf(100);
  const released = await suiteOf(100, await releasedCommand());
  const row = (measure: string, a: number, b: number, unit: string): Row => ({
    measure: `${measure}, suites of 10 and 100`,
    cuestep: `${Math.round(a)} ${unit}, ${Math.round(b)} ${unit} (${(b / a).toFixed(2)})`,
    bar: `ratio ${FLAT} or less`,
    met: b <= a * FLAT,
  });
  return [
    row("Time for each journey", few.ms / 10, many.ms / 100, "ms"),
    pairRow("Time for each journey of 100, in the first release and now", released.ms / 100, many.ms / 100, 0.5),
    row("Peak memory of the runner", few.peakMb, many.peakMb, "MB"),
  ];
}

function suiteOf(count: number, command?: string[]): Promise<Ran> {
  const folder = packaged("bench/out/suite");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const source = `import { App, Cand, Step, press } from "cuestep";
export const APP = App({ command: ["../../journeys/counter.py"], window: "Counter" });
const TURN = Cand({ id: "turn", does: "Turn the page", actions: [press("space")] });
export const STEPS = [Step({ goal: "Turn the page.", cands: [TURN], done: "It is turned.", cues: ["Page 1"] })];
`;
  for (let index = 0; index < count; index++) writeFileSync(path.join(folder, `journey_${index}.ts`), source);
  return pass([folder], {}, command);
}
