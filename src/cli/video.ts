import type { Command } from "commander";
import { shortPath } from "../base/paths.js";
import { plain } from "../base/text.js";
import { logAt } from "../log/folder.js";
import { duration } from "../outputs/terminal/style.js";
import type { NarrationFlags } from "../publish/video.js";
import { addNarrationOptions } from "./flags.js";
import { interruptible } from "./interrupts.js";

export function addVideo(program: Command): void {
  const command = program
    .command("video")
    .description("make a run's captioned video, with an .srt file beside it")
    .argument("<log>", "a log, or a folder whose newest log is meant")
    .requiredOption("-o, --output <file>", "an .mp4 or a .gif")
    .option("--json", "print the result as one JSON value");
  addNarrationOptions(command).action((place: string, flags: NarrationFlags & { output: string; json?: boolean }) =>
    interruptible(async ({ signal }) => {
      const [{ makeVideo }, { readWholeStory }] = await Promise.all([
        import("../publish/video.js"),
        import("../outputs/story.js"),
      ]);
      const made = await makeVideo(readWholeStory(logAt(place)), flags.output, flags, signal);
      process.stderr.write(
        plain(`Wrote ${shortPath(made.video)} (${duration(made.seconds * 1000)}) and ${shortPath(made.srt)}.\n`),
      );
      if (flags.json) process.stdout.write(`${JSON.stringify(made)}\n`);
    }),
  );
}
