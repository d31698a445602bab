import type { Command } from "commander";
import { port } from "../box/values.js";
import type { RunFlags } from "../suite/settings.js";
import { parsing, printJson } from "./flags.js";
import { interruptible } from "./interrupts.js";
import { SUITE_FLAGS, addRunOptions, settingsOf } from "./run.js";

// prettier-ignore
const LEFT_OUT = [
  ...SUITE_FLAGS, "mock", "lock", "frozen", "updateSnapshots", "fromStep", "keep", "repeat", "timeout", "record",
  "recordFailures", "sentryDsn",
] as const;

export function addStudio(program: Command, secretVariables: ReadonlyMap<string, string>): void {
  const command = program
    .command("studio")
    .description("write and debug a journey in a browser, by pointing at the app")
    .argument("[journey]", "the one to open")
    .option("--port <port>", "the page's port (default: any free one)", parsing(port));
  addRunOptions(command, LEFT_OUT);
  command.action((name: string | undefined, flags: RunFlags & { port?: number; json?: boolean }) =>
    interruptible(async (interrupts) => {
      const { runStudio } = await import("../studio/studio.js");
      await runStudio(name, flags.port ?? 0, settingsOf(flags, secretVariables), interrupts, (link) => {
        process.stderr.write("The studio is at this link until Ctrl-C. Whoever has it can run commands as you.\n");
        if (flags.json) printJson({ link });
        else process.stdout.write(`${link}\n`);
      });
    }),
  );
}
