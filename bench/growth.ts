import { packaged } from "../src/base/paths.js";
import { FIVE_STEPS } from "./baselines.js";
import { cuestep, pass, stepTimes } from "./cli.js";
import { median, pairRow, timed, type Row } from "./row.js";

const ROUNDS = 3;
/** At ten times the size, nothing may take more than ten times as long. */
const LINEAR = 10;

export async function growthRows(): Promise<Row[]> {
  const logOf = async (steps: number): Promise<string> =>
    (await pass([packaged("bench/journeys/counter.ts")], { PAGES: String(steps) })).runs[0]!.log;
  const logs = [await logOf(10), await logOf(100)];
  return [
    await rowOf("A step that types 200 characters, and 2,000", ["200", "2000"], async (LENGTH) => {
      return stepTimes(await pass([packaged("bench/journeys/notepad.ts")], { LENGTH }))[0]!;
    }),
    await rowOf("`report` on a log of 10 steps, and of 100", logs, (log) =>
      timed(() => cuestep(["report", log, "-o", packaged("bench/out/growth.html")])),
    ),
    await rowOf(
      "The five-step journey at 1280x720, and at 3840x2160 with `--scale 2`",
      ["--size 1280x720", "--size 1920x1080 --scale 2"],
      async (flags) => (await pass([FIVE_STEPS, ...flags.split(" ")])).ms,
    ),
  ];
}

async function rowOf(measure: string, sizes: string[], msOf: (size: string) => Promise<number>): Promise<Row> {
  const times = sizes.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, size] of sizes.entries()) times[at]!.push(await msOf(size));
  }
  return pairRow(measure, median(times[0]!), median(times[1]!), LINEAR);
}
