import { annotations } from "../outputs/github.js";
import { junit } from "../outputs/junit.js";
import { asJson, type Suite, type Summary } from "../outputs/summary.js";
import { Terminal } from "../outputs/terminal/terminal.js";
import { writeOutput } from "./write-output.js";

export interface Outputs {
  junit?: string;
  json?: boolean;
  strict?: boolean;
  summary?: boolean;
  annotate?: boolean;
  /** The time that the suite took. */
  ms?: number;
  /** More fields for a run's entry in the JSON. */
  more?: (run: Summary) => object;
}

/** Writes all that is asked for about a finished suite. */
export function publish(suite: Suite, outputs: Outputs): void {
  const { env } = process;
  if (outputs.summary) new Terminal(process.stderr, env).summarise(suite, outputs.ms);
  if (env.GITHUB_ACTIONS === "true") {
    // Each shard has annotated its own runs.
    const own = outputs.annotate ? suite : { ...suite, runs: [] };
    for (const line of annotations(own, env.GITHUB_WORKSPACE ?? ".")) process.stderr.write(`${line}\n`);
  }
  if (outputs.junit !== undefined) writeOutput(outputs.junit, junit(suite, outputs.strict));
  if (outputs.json) process.stdout.write(`${JSON.stringify(asJson(suite, outputs.more))}\n`);
}
