import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { packaged } from "../src/base/paths.js";
import { FAULTS, LIBRARY_JOURNEY, TOOLKITS } from "../test/e2e/library/faults.js";
import { FIVE_STEPS } from "./baselines.js";
import { pass, run, stepTimes, type Ran } from "./cli.js";
import { countRow, median, pairRow, type Row } from "./row.js";

const ROUNDS = 9;
const TOGGLES = 20;

/** One journey on each toolkit's Library app: as it is, and with each bug. */
export async function toolkitRows(): Promise<Row[]> {
  const right = { working: 0, broken: 0 };
  for (const TOOLKIT of TOOLKITS) {
    const [working] = (await run([LIBRARY_JOURNEY, "--strict"], { TOOLKIT })).runs;
    if (working!.status === "passed") right.working++;
    else console.error(`${TOOLKIT} did not pass: ${working!.log}`);
    for (const [BUG, step, says] of FAULTS) {
      const [{ halt, log }] = (await run([LIBRARY_JOURNEY, "--strict"], { TOOLKIT, BUG })).runs as [Ran["runs"][0]];
      if (halt?.step === step && says.test(halt.detail)) right.broken++;
      else console.error(`${TOOLKIT} with "${BUG}" did not halt as it should: ${log}`);
    }
  }
  return [
    countRow("One journey on the same app in seven toolkits: passed", right.working, TOOLKITS.length),
    countRow(
      "Its ten bugs in each: halted at the right step, and said why",
      right.broken,
      TOOLKITS.length * FAULTS.length,
    ),
  ];
}

/** What the tree costs. The rounds alternate, so that a busy spell on the machine slows both sides. */
export async function treeCostRows(): Promise<Row[]> {
  const treeOff = fiveSteps("tree-off.ts", false);
  const treeOn = fiveSteps("tree-on.ts", true);
  const byText = toggling("by-text.ts", '"Reminders are " + (on ? "on" : "off")');
  const byWidget = toggling("by-widget.ts", '{ role: "checkbox", name: "Send reminders", checked: on }');
  const times: Record<"off" | "on" | "text" | "widget", number[]> = { off: [], on: [], text: [], widget: [] };
  for (let round = 0; round < ROUNDS; round++) {
    times.off.push((await pass([treeOff])).ms);
    times.on.push((await pass([treeOn])).ms);
    times.text.push(...stepTimes(await pass([byText, "--strict"])).slice(1));
    times.widget.push(...stepTimes(await pass([byWidget, "--strict"])).slice(1));
  }
  return [
    pairRow("A journey with no widget cue, with the tree off and on", median(times.off), median(times.on), 1.1),
    pairRow("A step with a text cue, and with a widget cue", mean(times.text), mean(times.widget), 1),
  ];
}

/** Ticking the box is animated for longer than clearing it, so a median would fall on either. */
function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

function fiveSteps(name: string, tree: boolean): string {
  const app = { command: [packaged("demo/app.py")], window: "Stockroom", tree };
  return write(name, `export * from ${JSON.stringify(FIVE_STEPS)};\nexport const APP = ${JSON.stringify(app)};`);
}

/** A journey that ticks and clears the Library app's checkbox. `cue` is the source of each step's cue. */
function toggling(name: string, cue: string): string {
  const app = path.join(path.dirname(LIBRARY_JOURNEY), "gtk_library.py");
  return write(
    name,
    `import { App, Step, click, press } from "cuestep";
export const APP = App({ command: ["/usr/bin/python3", "-B", ${JSON.stringify(app)}, "3"], window: "Library" });
export const STEPS = Array.from({ length: ${TOGGLES} }, (_, at) => at % 2 === 0).map((on, at) =>
  Step({ goal: "Toggle.", actions: [at === 0 ? click("Send reminders") : press("space")], cues: [${cue}] }),
);`,
  );
}

function write(name: string, source: string): string {
  const file = packaged(`bench/out/widgets/${name}`);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, `${source}\n`);
  return file;
}
