import path from "node:path";
import type { Command } from "commander";
import { UsageError } from "../errors.js";
import { logsIn } from "../log/folder.js";
import { merge } from "../outputs/merge.js";
import type { Story } from "../outputs/story.js";
import { statusOf, type Suite } from "../outputs/summary.js";
import { EXIT, exitCodeOf } from "./exit-codes.js";
import { repeated } from "./flags.js";
import { publish } from "./suite-outputs.js";
import { writeOutput } from "./write-output.js";

interface Flags {
  output?: string;
  history: string[];
  mediaUrl?: string;
  check?: boolean;
  strict?: boolean;
  json?: boolean;
}

export function addReport(program: Command): void {
  program
    .command("report")
    .description("merge run logs, from one machine or from shards, into one result")
    .argument("<log...>", "logs, or folders of them")
    .option("-o, --output <file>", "write a page (.html), a summary for a pull request (.md) or JUnit (.xml)")
    .option("--history <log>", "older logs, to show each journey's history; may be repeated", repeated, [])
    .option("--media-url <url>", "where the GIFs beside an .md file will be published")
    .option("--check", "exit as `run` would have for these runs")
    .option("--strict", "count an unverified run as failed")
    .option("--json", "print the result as one JSON value")
    .action(async (places: string[], flags: Flags) => {
      process.exitCode = await report(places, flags);
    });
}

async function report(places: string[], flags: Flags): Promise<number> {
  const { output, check, strict = false, json } = flags;
  const kind = path.extname(output ?? "").toLowerCase();
  if (output !== undefined && ![".html", ".md", ".xml"].includes(kind)) {
    throw new UsageError(`Cannot write ${output}: a report's name ends in .html, .md, or .xml for JUnit.`);
  }
  const { readStory } = await import("../outputs/story.js");
  const suite = merge(logsIn(places).map(readStory));
  if (suite.runs.length === 0) throw new UsageError(`No journey's log is in ${places.join(", ")}.`);
  if (kind === ".html" || kind === ".md") {
    await writePage(suite, merge(logsIn(flags.history).map(readStory)).runs, output!, flags.mediaUrl);
  }
  publish(suite, { junit: kind === ".xml" ? output : undefined, json, strict, summary: true });
  if (check) return exitCodeOf(statusOf(suite), strict);
  return suite.faults.length > 0 ? EXIT.broken : EXIT.passed;
}

async function writePage(suite: Suite<Story>, older: Story[], output: string, mediaUrl?: string): Promise<void> {
  const { listed } = await import("../outputs/report/order.js");
  const runs = listed(suite.runs, older);
  const { dir, name, ext } = path.parse(output);
  if (ext.toLowerCase() === ".html") {
    const { page } = await import("../outputs/report/page.js");
    return writeOutput(output, await page(suite, runs));
  }
  const { markdown } = await import("../outputs/report/markdown.js");
  const { text, files } = await markdown(suite, runs, name, mediaUrl);
  for (const [file, gif] of files) writeOutput(path.join(dir, file), gif);
  writeOutput(output, text);
}
