import { availableParallelism } from "node:os";
import { execa } from "execa";
import { packaged } from "../src/base/paths.js";
import { run } from "./cli.js";
import type { Row } from "./row.js";

const RUNS_EACH_WAY = 50;

/** Each of the demo's bugs, and the halt that it must give. */
const BUGS = {
  "sign-in-refused": "1 postcondition",
  "form-never-opens": "2 postcondition",
  "toast-covers-item": "4 postcondition",
  "save-stores-nothing": "4 check",
  "wrong-price": "4 postcondition",
  "late-error": "4 postcondition",
  "crash-on-save": "4 app-exited",
};

/** The demo again and again, on an idle machine and then with every core kept busy. Flaky counts as wrong. */
export async function soakRows(): Promise<Row[]> {
  const clean = Array.from({ length: RUNS_EACH_WAY }, (): [string, string] => ["", "passed"]);
  const round = async (): Promise<number[]> => [await countWrong(clean), await countWrong(Object.entries(BUGS))];
  const idle = await round();
  const hogs = Array.from({ length: availableParallelism() }, () =>
    execa("sh", ["-c", "while :; do :; done"], { reject: false }),
  );
  const busy = await round().finally(() => hogs.forEach((hog) => hog.kill()));
  return [`Demo journey, ${2 * RUNS_EACH_WAY} runs`, "Each implanted bug, twice"].map((what, index) => ({
    measure: `${what}, half with every core busy: wrong verdicts`,
    cuestep: `${idle[index]} idle, ${busy[index]} busy`,
    bar: "0",
    met: idle[index] === 0 && busy[index] === 0,
  }));
}

async function countWrong(cases: [bug: string, expected: string][]): Promise<number> {
  let wrong = 0;
  for (const [bug, expected] of cases) {
    const { status, halt, log } = (await run([packaged("steps/demo_submit.ts"), "--strict"], { DEMO_BUG: bug }))
      .runs[0]!;
    if ((halt ? `${halt.step} ${halt.reason}` : status) === expected) continue;
    wrong += 1;
    console.error(`Expected ${expected}: ${log}`);
  }
  return wrong;
}
