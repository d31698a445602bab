import { homedir } from "node:os";
import path from "node:path";
import { Option, type Command } from "commander";
import type { Size } from "../../desktop/x11/services.js";
import { JUDGE_NAMES, type JudgeName } from "../../judge/index.js";
import { displayName, positiveInteger, screenSize, unlessEmpty } from "../flags.js";

export interface RunFlags {
  judge?: JudgeName;
  mock?: boolean;
  judgeTimeout: number;
  fromStep?: number | "";
  display?: string;
  size: Size;
  keep?: boolean;
  runsDir: string;
  secretsDir: string;
  strict?: boolean;
  json?: boolean;
}

export function addRun(program: Command, secretVariables: ReadonlyMap<string, string>): void {
  const secretsDir = path.join(homedir(), ".config", "cuestep", "secrets");
  const options = [
    new Option("--judge <name>", "who judges (default: jev if TYPESAFE_API_KEY is set, else cues)").choices(
      JUDGE_NAMES,
    ),
    new Option("--mock", "take each first candidate blindly, and verify nothing").conflicts("judge"),
    new Option("--judge-timeout <ms>", "the longest wait for one answer of a judge")
      .argParser(positiveInteger)
      .default(25_000),
    new Option("--from-step <n>", "start at this step").env("FROM_STEP").argParser(unlessEmpty(positiveInteger)),
    new Option("--display <display>", "attach to a running X display")
      .env("CUESTEP_DISPLAY")
      .argParser(unlessEmpty(displayName)),
    new Option("--size <WxH>", "the private screen's size")
      .argParser(screenSize)
      .default({ width: 1440, height: 1080 }, "1440x1080"),
    new Option("--keep", "leave the desktop up, to look at or resume on"),
    new Option("--runs-dir <folder>", "where logs and screenshots go").default("runs"),
    new Option("--secrets-dir <folder>", "where secrets are").default(secretsDir, "~/.config/cuestep/secrets"),
    new Option("--strict", "fail a run that is flaky or unverified, or that Jev let through with a cue missing"),
    new Option("--json", "print the result as one JSON value"),
  ];
  const command = program
    .command("run", { isDefault: true })
    .description("run journeys (the default command)")
    .argument("<journey...>", "a step file, a folder of them, or a name in steps/");
  for (const option of options) command.addOption(option);
  command.action(async (names: string[], flags: RunFlags) => {
    const { runAll } = await import("./run-all.js");
    process.exitCode = await runAll(names, flags, secretVariables, command);
  });
}
