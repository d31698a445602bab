import { Option, type Command } from "commander";
import { AUTHOR_DEFAULTS as usual, type AuthorFlags } from "../author/flags.js";
import { UsageError } from "../base/errors.js";
import type { Interrupts } from "../suite/settings.js";
import * as parse from "./flags.js";
import { listenForInterrupts } from "./interrupts.js";

const ONLY_WITH = {
  window: "record",
  command: "record",
  display: "record",
  yes: "heal",
  acceptPostcondition: "heal",
} as const;

function groups(): Record<string, Option[]> {
  const option = (flags: string, about: string): Option => new Option(flags, about);
  return {
    "The step file:": [
      option("-o, --output <file>", "default: beside the journey. For several scenarios, a folder").conflicts("heal"),
      option("--force", "replace it if it is there").conflicts("heal"),
    ],
    "The model:": [
      option("--model <name>", "one that has the computer toolset").default(usual.model),
      option("--max-turns <n>", "for one sentence").argParser(parse.positiveInteger).default(usual.maxTurns),
      option("--max-tokens <n>", "for the whole command").argParser(parse.positiveInteger).default(usual.maxTokens),
      option("--timeout <time>", "for one scenario or recording")
        .argParser(parse.timeLimit)
        .default(usual.timeout, "20m"),
    ],
    "Recording:": [
      option("--record", "write down what a person does, with no model").conflicts("heal"),
      parse.desktopOption("display", "the X display that they work on"),
      option("--window <title>", "part of the title of the app's window"),
      option("--command <command>", "what starts the app"),
    ],
    "Healing:": [
      option("--heal <log>", "author the step that this run halted on again, and show the diff"),
      option("--yes", "accept a diff that changes only actions"),
      option("--accept-postcondition", "with --yes, accept one that rewords a cue too"),
    ],
    "Files and output:": [
      ...parse.screenOptions(),
      parse.runsDirOption(),
      parse.secretsDirOption(),
      option("--json", "print the result as one JSON value"),
    ],
  };
}

export function addAuthor(program: Command, secretVariables: ReadonlyMap<string, string>): void {
  const command = program
    .command("author")
    .description("turn a .feature or .md journey, or a recording, into a step file; or heal one")
    .argument("[journey]", "a .feature or .md file, or FILE:LINE for one scenario");
  for (const [heading, options] of Object.entries(groups())) {
    for (const option of options) command.addOption(option.helpGroup(heading));
  }
  command.action(async (journey: string | undefined, flags: AuthorFlags) => {
    for (const [name, mode] of Object.entries(ONLY_WITH)) {
      const { long } = command.options.find((option) => option.attributeName() === name)!;
      if (command.getOptionValueSource(name) === "cli" && !flags[mode])
        throw new UsageError(`${long} goes with --${mode}.`);
    }
    if (flags.heal !== undefined && journey !== undefined)
      throw new UsageError("--heal takes a log, which names its own journey.");
    const { Authoring } = await import("../author/authoring.js");
    let interrupts = listenForInterrupts();
    const listenAgain = (): Interrupts => (interrupts = listenForInterrupts());
    const hasSize = command.getOptionValueSource("size") === "cli";
    const authoring = new Authoring({ ...flags, hasSize }, secretVariables, interrupts);
    if (flags.heal !== undefined) await (await import("../author/heal/heal.js")).heal(flags.heal, authoring);
    else if (flags.record) await (await import("../author/record/record.js")).record(journey, authoring, listenAgain);
    else if (journey !== undefined) await (await import("../author/write/write.js")).write(journey, authoring);
    else throw new UsageError("Name a .feature or .md journey, or use --record or --heal.");
    const exitCode = authoring.end();
    process.exitCode = interrupts.exitCode ?? exitCode;
  });
}
