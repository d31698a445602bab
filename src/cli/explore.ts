import { InvalidArgumentError, Option, type Command } from "commander";
import { EXIT } from "../base/exit-codes.js";
import { DESKTOP_NAMES } from "../desktop/registry.js";
import { EXPLORE_DEFAULTS as USUAL, type ExploreFlags } from "../explore/flags.js";
import * as parse from "./flags.js";
import { interruptible } from "./interrupts.js";

export function addExplore(program: Command, secretVariables: ReadonlyMap<string, string>): void {
  const { positiveInteger, timeOption } = parse;
  const command = program
    .command("explore")
    .description("find an app's flows and its bugs, with no script")
    .usage("-o <folder> [options] (--url <url> | --after <journey> | -- <command...>)")
    .argument("[command...]", "the app's program and its arguments")
    .allowUnknownOption()
    .requiredOption("-o, --output <folder>", "where the report and the step files go")
    .option("--url <url>", "a web app's first page; the command then starts its server")
    .option("--after <journey>", "start from the end of this journey, such as a sign-in")
    .option("--window <title>", "part of the app's window's title (default: any window)")
    .option("--lang <codes>", "the languages on its screen, such as eng+fra")
    .addOption(timeOption("--max-time <time>", "the time limit, replays included", "5m"))
    .option("--max-moves <n>", "stop after this many moves, however fast the machine is", positiveInteger)
    .option("--seed <n>", "decides the order of the moves", parse.wholeNumber, USUAL.seed)
    .option("--workers <n>", "desktops at once", positiveInteger, USUAL.workers)
    .option("--avoid <text>", "press nothing with this in its name; may be repeated", someText, [])
    .option("--allow <text>", "press this, though it sounds destructive or outward; may be repeated", someText, [])
    .option("--journeys <folder>", "the journeys whose targets count as touched", USUAL.journeys)
    .addOption(parse.sourceOption("list the strings in the app's source that were never on the screen"))
    .addOption(
      new Option("--agent [command]", "have it add flows from --source (default: Claude Code)").argParser(
        parse.shellCommand,
      ),
    )
    .addOption(timeOption("--agent-timeout <time>", "the agent's time limit", "10m"))
    .option("--max-cost <dollars>", "what the agent may spend", parse.dollars, USUAL.maxCost)
    .addOption(parse.runsDirOption())
    .addOption(parse.secretsDirOption())
    .option("--json", "print the result as one JSON value");
  for (const option of parse.screenOptions()) command.addOption(option);
  // They are taken only to be refused with the reason.
  for (const name of DESKTOP_NAMES) command.addOption(parse.desktopOption(name).hideHelp());
  command.action((words: string[], flags: ExploreFlags & { json?: boolean }) =>
    interruptible(async (interrupts) => {
      const [{ explore }, { StatusLine }] = await Promise.all([
        import("../explore/explore.js"),
        import("../outputs/terminal/status-line.js"),
      ]);
      const line = new StatusLine(process.stderr, process.env);
      const result = await explore(words, flags, secretVariables, interrupts, line).finally(() => line.hide());
      if (flags.json) parse.printJson(result);
      process.exitCode = result.status === "passed" ? EXIT.passed : EXIT.failed;
    }),
  );
}

/** An empty one, as from a variable that is not set, would name every control. */
function someText(text: string, earlier: string[]): string[] {
  if (text.trim() === "") throw new InvalidArgumentError("Give some of a control's name.");
  return [...earlier, text.trim()];
}
