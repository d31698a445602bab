import type { Command } from "commander";
import { displayName } from "./flags.js";

export function addStop(program: Command): void {
  program
    .command("stop")
    .description("stop a desktop that --keep left up")
    .argument("<display>", "its display, such as :1", displayName)
    .action(async (display: string) => {
      const { stopKept } = await import("../desktop/x11/kept.js");
      await stopKept(display);
      process.stderr.write(`Stopped what was kept on ${display}.\n`);
    });
}
