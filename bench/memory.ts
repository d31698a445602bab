import { packaged } from "../src/base/paths.js";
import { pass } from "./cli.js";
import type { Row } from "./row.js";

/** Peaks differ by about this much between two runs of one journey, with the timing of garbage collection. */
export const FLAT = 1.1;

export async function memoryRows(): Promise<Row[]> {
  const peak = async (steps: number): Promise<number> =>
    (await pass([packaged("bench/journeys/counter.ts")], { PAGES: String(steps) })).peakMb;
  const short = await peak(50);
  const long = await peak(500);
  return [
    {
      measure: "Peak memory of the runner, 50 steps and 500",
      cuestep: `${Math.round(short)} MB, ${Math.round(long)} MB (${(long / short).toFixed(2)})`,
      bar: `under 400 MB, ratio ${FLAT} or less`,
      met: long < 400 && long <= short * FLAT,
    },
  ];
}
