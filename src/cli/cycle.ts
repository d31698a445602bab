import type { Command } from "commander";
import type { CycleFlags } from "../cycle/flags.js";
import { exitCodeOf } from "./exit-codes.js";
import { dollars, positiveInteger, printJson, repeated, shellCommand, sourceOption, timeOption } from "./flags.js";
import { listenForInterrupts } from "./interrupts.js";
import { SUITE_FLAGS, addRunOptions, settingsOf } from "./run.js";

export function addCycle(program: Command, secretVariables: ReadonlyMap<string, string>): void {
  const command = program
    .command("cycle")
    .description("run a journey, have a coding agent fix what halts it, and prove the fix by a rerun")
    .argument("<journey>", "a step file, or a name in steps/")
    .option("--agent <command>", "gets the prompt on stdin (default: Claude Code)", shellCommand)
    .option("--test <command>", "the app's own tests; a failure goes back to the agent", shellCommand)
    .option("--release <command>", "builds or publishes the fix, once the tests pass", shellCommand)
    .option("--install <command>", "puts the release where the journey finds it", shellCommand)
    .option("--max-rounds <n>", "turns of the agent", positiveInteger, 3)
    .addOption(timeOption("--max-time <time>", "the time limit of the whole cycle", "1h"))
    .addOption(timeOption("--agent-timeout <time>", "the time limit of one turn of the agent", "20m"))
    .option("--max-cost <dollars>", "what the agent may spend in all", dollars, 5)
    .option("--max-turns <n>", "Claude Code's own turns in one round", positiveInteger, 40)
    .option("--protect <glob>", "more files that the agent must not change; may be repeated", repeated, [])
    .addOption(sourceOption())
    .option("--no-commit", "leave the agent's change uncommitted");
  addRunOptions(command, [...SUITE_FLAGS, "mock", "updateSnapshots"]).action(
    async (name: string, flags: CycleFlags & { json?: boolean }) => {
      const { runCycle } = await import("../cycle/run-cycle.js");
      const interrupts = listenForInterrupts();
      const result = await runCycle(name, settingsOf(flags, secretVariables), interrupts);
      if (flags.json) printJson(result);
      process.exitCode = interrupts.exitCode ?? exitCodeOf(result.status!, flags.strict);
    },
  );
}
