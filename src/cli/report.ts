import type { Command } from "commander";
import { EXIT } from "../base/exit-codes.js";
import { FORMATS } from "../outputs/formats.js";
import { resultOf } from "../outputs/result.js";
import { statusOf } from "../outputs/summary.js";
import type { ReportFlags } from "../publish/report.js";
import { exitCodeOf } from "./exit-codes.js";
import { printJson, repeated } from "./flags.js";

export function addReport(program: Command): void {
  const formats = Object.entries(FORMATS).map(([ending, { about }]) => `${about} (${ending})`);
  program
    .command("report")
    .description("merge run logs, from one machine or from shards, into one result")
    .argument("<log...>", "logs, or folders of them")
    .option("-o, --output <file>", `write ${formats.slice(0, -1).join(", ")} or ${formats.at(-1)}`)
    .option("--history <log>", "older logs, to show each journey's history; may be repeated", repeated, [])
    .option("--media-url <url>", "where the GIFs beside an .md file will be published")
    .option("--check", "exit as `run` would have for these runs")
    .option("--strict", "count an unverified run as failed")
    .option("--json", "print the result as one JSON value")
    .action(async (places: string[], flags: ReportFlags & { check?: boolean; json?: boolean }) => {
      const suite = await (await import("../publish/report.js")).report(places, flags);
      if (flags.json) printJson(resultOf(suite));
      if (flags.check) process.exitCode = exitCodeOf(statusOf(suite), flags.strict);
      else process.exitCode = suite.faults.length > 0 ? EXIT.broken : EXIT.passed;
    });
}
