import { shortPath } from "../../base/paths.js";
import { oneLine, plural } from "../../base/text.js";
import { causeOf, isRed, tallyOf, type Suite } from "../summary.js";
import { hasModel } from "../words.js";
import { duration, type Colours } from "./style.js";

/** The end of a suite: what needs attention, then the counts. */
export function suiteLines(suite: Suite, c: Colours, ms?: number): string[] {
  const { runs, faults, notRun } = suite;
  const lines = runs.flatMap((run) => {
    const name = oneLine(run.name);
    if (isRed(run)) {
      const head = `${c.red(run.status.padEnd(10))}  ${name}  ${oneLine(causeOf(run).headline)}`;
      return [head, c.dim(`${" ".repeat(10)}  ${shortPath(run.log)}`)];
    }
    const note = run.status === "unverified" ? "unverified" : run.flaky ? "flaky" : run.weak > 0 ? "weak" : undefined;
    return note ? [`${c.yellow(note.padEnd(10))}  ${name}`] : [];
  });
  const calls = runs.reduce((sum, run) => sum + run.calls, 0);
  const cost = [
    ...(ms === undefined ? [] : [duration(ms)]),
    ...(runs.some(({ judge }) => hasModel(judge)) ? [plural(calls, "model call")] : []),
  ].join(", ");
  const total = c.bold(plural(runs.length + notRun.length, "run"));
  return [
    ...lines,
    ...faults.map((fault) => `${c.red("incomplete")}  ${oneLine(fault)}`),
    `${total}: ${tallyOf(suite)}${cost && ` (${cost})`}`,
  ];
}
