import type { Command } from "commander";
import { UsageError } from "../base/errors.js";
import { plural } from "../base/text.js";
import { prune } from "../log/folder.js";
import { runsDirOption, span, wholeNumber } from "./flags.js";

interface Flags {
  runsDir: string;
  keep?: number;
  olderThan?: number;
  dryRun?: boolean;
}

export function addPrune(program: Command): void {
  program
    .command("prune")
    .description("remove old runs")
    .option("--keep <n>", "spare the newest n", wholeNumber)
    .option("--older-than <time>", "spare those younger than this, such as 7d", span)
    .option("--dry-run", "list them, and remove nothing")
    .addOption(runsDirOption())
    .action(({ runsDir, keep, olderThan, dryRun }: Flags) => {
      if (keep === undefined && olderThan === undefined)
        throw new UsageError("Say which runs to spare, with --keep or --older-than.");
      const logs = prune(runsDir, { keep, olderThanMs: olderThan, dryRun });
      if (dryRun) for (const log of logs) process.stdout.write(`${log}\n`);
      process.stderr.write(`${dryRun ? "Would remove" : "Removed"} ${plural(logs.length, "run")} from ${runsDir}.\n`);
    });
}
