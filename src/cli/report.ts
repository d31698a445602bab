import path from "node:path";
import type { Command } from "commander";
import { UsageError } from "../errors.js";
import { logsIn } from "../log/folder.js";
import { merge } from "../outputs/merge.js";
import { statusOf, summarise } from "../outputs/summary.js";
import { EXIT, exitCodeOf } from "./exit-codes.js";
import { publish } from "./suite-outputs.js";

interface Flags {
  output?: string;
  check?: boolean;
  strict?: boolean;
  json?: boolean;
}

export function addReport(program: Command): void {
  program
    .command("report")
    .description("merge run logs, from one machine or from shards, into one result")
    .argument("<log...>", "logs, or folders of them")
    .option("-o, --output <file>", "write a JUnit file (.xml)")
    .option("--check", "exit as `run` would have for these runs")
    .option("--strict", "count an unverified run as failed")
    .option("--json", "print the result as one JSON value")
    .action(async (places: string[], flags: Flags) => {
      process.exitCode = await report(places, flags);
    });
}

async function report(places: string[], { output, check, strict = false, json }: Flags): Promise<number> {
  if (output !== undefined && path.extname(output).toLowerCase() !== ".xml") {
    throw new UsageError(`Cannot write ${output}: a report's name ends in .xml, for JUnit.`);
  }
  const { readLog } = await import("../log/reader.js");
  const logs = logsIn(places);
  const suite = merge(logs.map((log) => summarise(readLog(log).events, log)));
  if (suite.runs.length === 0) throw new UsageError(`No journey's log is in ${places.join(", ")}.`);
  publish(suite, { junit: output, json, strict, summary: true });
  if (check) return exitCodeOf(statusOf(suite), strict);
  return suite.faults.length > 0 ? EXIT.broken : EXIT.passed;
}
