import { Option, type Command } from "commander";
import type { RunOptions } from "../api/run.js";
import { EXIT } from "../base/exit-codes.js";
import { DESKTOP_NAMES } from "../desktop/registry.js";
import { JUDGE_NAMES } from "../judge/index.js";
import type { SuiteResult } from "../outputs/result.js";
import { secretIn } from "../secrets/load.js";
import { CONFLICTS, type RunFlags, type Settings } from "../suite/settings.js";
import * as values from "../suite/values.js";
import { exitCodeOf } from "./exit-codes.js";
import * as parse from "./flags.js";
import { listenForInterrupts } from "./interrupts.js";

function groups(): Record<string, Option[]> {
  const option = (flags: string, about: string): Option => new Option(flags, about);
  const { positiveInteger, unlessEmpty } = parse;
  return {
    "Judging:": [
      option("--judge <name>", "default: jev if TYPESAFE_API_KEY is set, else cues").choices(JUDGE_NAMES),
      parse.judgeModelOption(),
      option("--mock", "take each first candidate blindly, and verify nothing"),
      parse.judgeTimeoutOption(),
      option("--lock", "replay the judge's stored answers, and store new ones"),
      option("--frozen", "replay them, and halt where there is none"),
      option("--strict", "fail a run that is flaky or unverified, or has an action with no effect on its cues"),
      option("--update-snapshots", "store each snapshot that is missing or does not match"),
    ],
    "The desktop:": [
      option("--from-step <n>", "start at this step").env("FROM_STEP").argParser(unlessEmpty(values.positiveInteger)),
      ...DESKTOP_NAMES.toReversed().map((name) => parse.desktopOption(name)),
      ...parse.screenOptions(),
      option("--keep", "leave the desktop up, to look at or resume on"),
      option("--save-home <folder>", "copy the app's home there after the last step"),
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
export function addRunOptions(command: Command, except: readonly (keyof RunFlags | "json")[] = []): Command {
  for (const [heading, options] of Object.entries(groups())) {
    for (const option of options) {
      const name = option.attributeName() as keyof RunFlags;
      if (except.includes(name)) command.setOptionValueWithSource(name, option.defaultValue, "default");
      else command.addOption(option.conflicts(CONFLICTS[name] ?? []).helpGroup(heading));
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
  command.action(async (names: string[], { watch, json, ...given }: RunFlags & { watch?: boolean; json?: boolean }) => {
    const { flags } = settingsOf(given, secretVariables);
    const interrupts = listenForInterrupts();
    const { signal, forceQuitSignal } = interrupts;
    const [{ run }, { terminalReporter }] = await Promise.all([
      import("../api.js"),
      import("../suite/terminal-reporter.js"),
    ]);
    const secrets = Object.fromEntries([...secretVariables].map(([variable, value]) => [secretIn(variable), value]));
    const runOnce = (onEvent?: RunOptions["onEvent"]): Promise<SuiteResult> =>
      run(names, { ...flags, secrets, signal, forceQuitSignal, onEvent, reporter: terminalReporter(flags) });
    if (watch) {
      await (await import("../suite/watch.js")).watchAll(names, flags, signal, runOnce);
      process.exitCode = interrupts.exitCode ?? EXIT.broken;
      return;
    }
    const result = await runOnce();
    if (json) parse.printJson(result);
    process.exitCode = interrupts.exitCode ?? exitCodeOf(result.status, flags.strict);
  });
}

/** A variable that is empty leaves its flag unset. */
export function settingsOf<Flags extends RunFlags>(
  flags: Flags,
  secretVariables: ReadonlyMap<string, string>,
): Settings & { flags: Flags } {
  const empty = ["fromStep", ...DESKTOP_NAMES].filter((name) => flags[name as keyof Flags] === "");
  return { flags: { ...flags, ...Object.fromEntries(empty.map((name) => [name, undefined])) }, secretVariables };
}
