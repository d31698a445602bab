import type { Command } from "commander";
import { logAt } from "../log/folder.js";
import { sourceOption } from "./flags.js";

export function addPrompt(program: Command): void {
  program
    .command("prompt")
    .description("print the prompt with which a coding agent fixes the app")
    .argument("[log]", "a log, or a folder whose newest log is meant", "runs")
    .addOption(sourceOption())
    .option("--json", "print it as one JSON value")
    .action(async (place: string, { source, json }: { source?: string; json?: boolean }) => {
      const [{ makePrompt }, { readWholeStory }] = await Promise.all([
        import("../cycle/make-prompt.js"),
        import("../outputs/story.js"),
      ]);
      const story = readWholeStory(logAt(place));
      const prompt = await makePrompt(story, { source });
      process.stdout.write(json ? `${JSON.stringify({ log: story.log, status: story.status, prompt })}\n` : prompt);
    });
}
