import { availableParallelism } from "node:os";
import { execa } from "execa";
import { packaged } from "../src/base/paths.js";
import { run } from "./cli.js";
import { requirePackages } from "./corpus/needs.js";
import { EXAMPLE_PACKAGES } from "./examples.js";
import type { Row } from "./row.js";

const LEAST_RUNS = 1000;
/** Each way. A round is 25 runs: each of seven bugs and seven examples, and the working demo for the rest. */
const ROUNDS = Number(process.env.ROUNDS ?? 20);
const CLEAN_RUNS = 11;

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

/** Many runs, on an idle machine and then with every core kept busy. Flaky counts as wrong. */
export async function soakRows(): Promise<Row[]> {
  await requirePackages(EXAMPLE_PACKAGES);
  const idle = await runRounds();
  const hogs = Array.from({ length: availableParallelism() }, () =>
    execa("sh", ["-c", "while :; do :; done"], { reject: false }),
  );
  const busy = await runRounds().finally(() => hogs.forEach((hog) => hog.kill()));
  const wrong = (verdicts: boolean[]): number => verdicts.filter((isRight) => !isRight).length;
  return [
    {
      measure: "The demo, its bugs and the examples, half with every core busy: wrong verdicts",
      cuestep: `${wrong(idle)} idle, ${wrong(busy)} busy, of ${idle.length + busy.length}`,
      bar: `0 of ${LEAST_RUNS}`,
      met: wrong(idle) + wrong(busy) === 0 && idle.length + busy.length >= LEAST_RUNS,
    },
  ];
}

/** Gives whether each run's verdict was right. */
async function runRounds(): Promise<boolean[]> {
  const demo = packaged("steps/demo_submit.ts");
  const verdicts: boolean[] = [];
  const check = async (journeys: string, expected: string, env?: Record<string, string>): Promise<void> => {
    for (const { status, halt, log } of (await run([journeys, "--strict"], env)).runs) {
      const isRight = (halt ? `${halt.step} ${halt.reason}` : status) === expected;
      if (!isRight) console.error(`Expected ${expected}: ${log}`);
      verdicts.push(isRight);
    }
  };
  for (let round = 0; round < ROUNDS; round++) {
    for (let count = 0; count < CLEAN_RUNS; count++) await check(demo, "passed");
    for (const [DEMO_BUG, halt] of Object.entries(BUGS)) await check(demo, halt, { DEMO_BUG });
    await check(packaged("steps/examples"), "passed");
  }
  return verdicts;
}
