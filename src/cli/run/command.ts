import { Option, type Command } from "commander";
import type { Size } from "../../desktop/x11/services.js";
import { JUDGE_NAMES, type JudgeName } from "../../judge/index.js";
import type { Filters } from "../../suite/select.js";
import type { Shard } from "../../suite/shard.js";
import * as parse from "../flags.js";

export interface RunFlags extends Filters {
  judge?: JudgeName;
  mock?: boolean;
  judgeTimeout: number;
  lock?: boolean;
  frozen?: boolean;
  strict?: boolean;
  updateSnapshots?: boolean;
  fromStep?: number | "";
  display?: string;
  cua?: string;
  size: Size;
  keep?: boolean;
  saveHome?: string;
  workers: number;
  shard?: Shard;
  repeat: number;
  bail?: boolean;
  timeout?: number;
  runsDir: string;
  secretsDir: string;
  record?: boolean;
  recordFailures?: boolean;
  sentryDsn?: string;
  junit?: string;
  json?: boolean;
}

function groups(): Record<string, Option[]> {
  const option = (flags: string, about: string): Option => new Option(flags, about);
  const { positiveInteger, unlessEmpty } = parse;
  return {
    "Judging:": [
      option("--judge <name>", "default: jev if TYPESAFE_API_KEY is set, else cues").choices(JUDGE_NAMES),
      option("--mock", "take each first candidate blindly, and verify nothing").conflicts("judge"),
      option("--judge-timeout <time>", "the longest wait for one answer")
        .argParser(parse.timeLimit)
        .default(parse.DEFAULT_JUDGE_MS, "25s"),
      option("--lock", "replay the judge's stored answers, and store new ones").conflicts(["mock", "frozen"]),
      option("--frozen", "replay them, and halt where there is none").conflicts("mock"),
      option("--strict", "fail a run that is flaky or unverified, or has an action with no effect on its cues"),
      option("--update-snapshots", "store each snapshot that is missing or does not match").conflicts("frozen"),
    ],
    "The desktop:": [
      option("--from-step <n>", "start at this step").env("FROM_STEP").argParser(unlessEmpty(positiveInteger)),
      option("--display <display>", "attach to a running X display")
        .env("CUESTEP_DISPLAY")
        .argParser(unlessEmpty(parse.displayName)),
      option("--cua <url>", "drive the desktop of a Cua computer-server").env("CUESTEP_CUA"),
      option("--size <WxH>", "the private screen's size")
        .argParser(parse.screenSize)
        .default(parse.DEFAULT_SIZE, "1440x1080"),
      option("--keep", "leave the desktop up, to look at or resume on"),
      option("--save-home <folder>", "copy the app's home there after the last step").conflicts("keep"),
    ],
    "Suites:": [
      option("--tag <tag>", "only journeys with this tag; may be repeated")
        .argParser(parse.repeated)
        .default([], "any"),
      option("--grep <pattern>", "only journeys whose path or @tags match").argParser(parse.regExp),
      option("--grep-invert <pattern>", "only those that do not").argParser(parse.regExp),
      option("--workers <n>", "journeys at once, each on its own desktop").argParser(positiveInteger).default(1),
      option("--shard <I/N>", "run this machine's share").argParser(parse.shardOf),
      option("--repeat <n>", "run each journey this many times").argParser(positiveInteger).default(1),
      option("--bail", "start no more runs after one is failed or broken"),
      option("--timeout <time>", "the time limit of each journey, such as 90s").argParser(parse.timeLimit),
    ],
    "Files and output:": [
      parse.runsDirOption(),
      parse.secretsDirOption(),
      option("--record", "record the screen"),
      option("--record-failures", "record it, and keep the file only if the run is failed or broken"),
      parse.sentryOption(),
      option("--junit <file>", "write a JUnit file"),
      option("--json", "print the result as one JSON value"),
    ],
  };
}

/** Gives a command the flags of `run`, less some. Those keep their defaults, so that its flags are still `RunFlags`. */
export function addRunOptions(command: Command, except: readonly (keyof RunFlags)[] = []): Command {
  for (const [heading, options] of Object.entries(groups())) {
    for (const option of options) {
      const name = option.attributeName() as keyof RunFlags;
      if (except.includes(name)) command.setOptionValueWithSource(name, option.defaultValue, "default");
      else command.addOption(option.helpGroup(heading));
    }
  }
  return command;
}

/** The flags that choose among many journeys, or report on them. */
export const SUITE_FLAGS = ["tag", "grep", "grepInvert", "workers", "shard", "bail", "junit", "saveHome"] as const;

export function addRun(program: Command, secretVariables: ReadonlyMap<string, string>): void {
  const command = program
    .command("run", { isDefault: true })
    .description("run journeys (the default command)")
    .argument("[journey...]", "a step file, a folder or glob of them, or a name in steps/", ["steps"]);
  const watch = new Option("--watch", "run again whenever a file changes").conflicts(["json", "keep"]);
  addRunOptions(command).addOption(watch.helpGroup("Suites:"));
  command.action(async (names: string[], flags: RunFlags & { watch?: boolean }) => {
    const run = flags.watch ? (await import("./watch.js")).watchAll : (await import("./run-all.js")).runAll;
    process.exitCode = await run(names, { flags, secretVariables }, command);
  });
}
