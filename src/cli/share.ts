import { Option, type Command } from "commander";
import { oneLine } from "../base/text.js";
import { logAt } from "../log/folder.js";
import type { ShareFlags } from "../publish/share.js";
import { addNarrationOptions, printJson, timeLimit } from "./flags.js";
import { interruptible } from "./interrupts.js";

export function addShare(program: Command): void {
  const command = program
    .command("share")
    .description("make a run's video, upload it with Cap, and print the link")
    .argument("<log>", "a log, or a folder whose newest log is meant")
    .addOption(
      new Option("--timeout <time>", "the longest that the upload may take")
        .argParser(timeLimit)
        .default(300_000, "5m"),
    )
    .option("--json", "print the result as one JSON value");
  addNarrationOptions(command).action((place: string, flags: ShareFlags & { json?: boolean }) =>
    interruptible(async ({ signal }) => {
      const shared = await (await import("../publish/share.js")).share(logAt(place), flags, signal);
      if (flags.json) printJson(shared);
      else process.stdout.write(`${oneLine(shared.link)}\n`);
    }),
  );
}
