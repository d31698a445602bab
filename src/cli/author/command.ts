import { Option, type Command } from "commander";
import type { Size } from "../../desktop/x11/services.js";
import { UsageError } from "../../errors.js";
import * as parse from "../flags.js";
import { listenForInterrupts } from "../run/interrupts.js";

export interface AuthorFlags {
  output?: string;
  force?: boolean;
  record?: boolean;
  display?: string;
  window?: string;
  command?: string;
  heal?: string;
  yes?: boolean;
  acceptPostcondition?: boolean;
  model: string;
  maxTurns: number;
  maxTokens: number;
  timeout: number;
  size: Size;
  runsDir: string;
  secretsDir: string;
  json?: boolean;
}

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
      option("--model <name>", "one that has the computer toolset").default("claude-sonnet-5-5"),
      option("--max-turns <n>", "for one sentence").argParser(parse.positiveInteger).default(20),
      option("--max-tokens <n>", "for the whole command").argParser(parse.positiveInteger).default(1_000_000),
      option("--timeout <time>", "for one scenario or recording").argParser(parse.timeLimit).default(1_200_000, "20m"),
    ],
    "Recording:": [
      option("--record", "write down what a person does, with no model").conflicts("heal"),
      option("--display <display>", "the X display that they work on")
        .env("CUESTEP_DISPLAY")
        .argParser(parse.unlessEmpty(parse.displayName)),
      option("--window <title>", "part of the title of the app's window"),
      option("--command <command>", "what starts the app"),
    ],
    "Healing:": [
      option("--heal <log>", "author the step that this run halted on again, and show the diff"),
      option("--yes", "accept a diff that changes only actions"),
      option("--accept-postcondition", "with --yes, accept one that rewords a cue too"),
    ],
    "Files and output:": [
      option("--size <WxH>", "the private screen's size")
        .argParser(parse.screenSize)
        .default(parse.DEFAULT_SIZE, "1440x1080"),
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
    const { Authoring } = await import("./authoring.js");
    const authoring = new Authoring(flags, secretVariables, command, listenForInterrupts());
    if (flags.heal !== undefined) await (await import("./heal.js")).heal(flags.heal, authoring);
    else if (flags.record) await (await import("./record.js")).record(journey, authoring);
    else if (journey !== undefined) await (await import("./write.js")).write(journey, authoring);
    else throw new UsageError("Name a .feature or .md journey, or use --record or --heal.");
    authoring.end();
  });
}
