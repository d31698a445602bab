import path from "node:path";
import { Option, type Command } from "commander";
import { UsageError } from "../errors.js";
import { logAt } from "../log/folder.js";
import { oneLine } from "../outputs/terminal/style.js";
import { requireProgram } from "../process/programs.js";
import { addNarrationOptions, timeLimit, type NarrationFlags } from "./flags.js";
import { interruptible } from "./run/interrupts.js";

interface Flags extends NarrationFlags {
  timeout: number;
  json?: boolean;
}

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
  addNarrationOptions(command).action((place: string, flags: Flags) =>
    interruptible(({ first }) => share(logAt(place), flags, first)),
  );
}

async function share(log: string, flags: Flags, signal: AbortSignal): Promise<void> {
  const [{ makeVideo }, { readWholeStory, runDirOf }, { upload }] = await Promise.all([
    import("./make-video.js"),
    import("../outputs/story.js"),
    import("../outputs/services/cap.js"),
  ]);
  const story = readWholeStory(log);
  if (story.secretShown) {
    throw new UsageError(
      "The app showed a secret in this run, so its video is not shared. `cuestep video` makes one from the " +
        "screenshots, with the secret blacked out, for you to look at first.",
    );
  }
  requireProgram("cap", "to share a video", "It comes with Cap Desktop: see https://cap.so.");
  const { video } = await makeVideo(story, path.join(runDirOf(story), "video.mp4"), flags, signal);
  const title = oneLine(`cuestep: ${story.name}: ${story.status}`);
  const { id, link } = await upload(video, title, { limitMs: flags.timeout, signal });
  process.stdout.write(`${flags.json ? JSON.stringify({ link, id, video }) : oneLine(link)}\n`);
}
