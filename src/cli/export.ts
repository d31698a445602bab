import { Option, type Command } from "commander";
import { UsageError } from "../base/errors.js";
import type { ExportFlags } from "../export/flags.js";
import { dollars, positiveInteger, printJson, shellCommand, timeOption } from "./flags.js";
import { listenForInterrupts } from "./interrupts.js";
import { SUITE_FLAGS, addRunOptions, settingsOf } from "./run.js";

const UNUSED = [
  ...SUITE_FLAGS,
  ...(["mock", "lock", "updateSnapshots", "fromStep", "display", "cua", "keep", "repeat"] as const),
  ...(["record", "recordFailures", "sentryDsn"] as const),
];

export function addExport(program: Command, secretVariables: ReadonlyMap<string, string>): void {
  const ofRefine = [
    new Option("--agent <command>", "gets the prompt on stdin (default: Claude Code)").argParser(shellCommand),
    new Option("--proposers <n>", "agents that each propose a version").argParser(positiveInteger).default(3),
    new Option("--max-rounds <n>", "turns of the agent that merges them").argParser(positiveInteger).default(3),
    timeOption("--agent-timeout <time>", "the time limit of one turn of an agent", "20m"),
    new Option("--max-cost <dollars>", "what the agents may spend in all").argParser(dollars).default(5),
  ];
  const command = program
    .command("export")
    .description("run a web journey, and write it as a Playwright test")
    .argument("<journey>", "a step file, a .feature or .md file, or a name in steps/")
    .requiredOption("-o, --output <file>", "the test, such as e2e/add_item.spec.ts")
    .option("--force", "replace it, and any edits made in it")
    .addOption(
      new Option("--check", "write nothing, and exit 1 if the pages have changed").conflicts(["force", "refine"]),
    )
    .option("--refine", "have coding agents fit it to the project's own helpers and style");
  for (const option of ofRefine) command.addOption(option.helpGroup("Refining:"));
  addRunOptions(command, UNUSED).action(async (name: string, flags: ExportFlags & { json?: boolean }) => {
    const stray = ofRefine.find((option) => command.getOptionValueSource(option.attributeName()) === "cli");
    if (stray && !flags.refine) throw new UsageError(`${stray.long} goes with --refine.`);
    const { exportJourney, exitCodeOf } = await import("../export/export.js");
    const interrupts = listenForInterrupts();
    const result = await exportJourney(name, settingsOf(flags, secretVariables), interrupts);
    if (flags.json) printJson(result);
    process.exitCode = interrupts.exitCode ?? exitCodeOf(result);
  });
}
