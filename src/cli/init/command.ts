import { Option, type Command } from "commander";
import { DEFAULT_SIZE, screenSize, secretsDirOption } from "../flags.js";
import { interruptible } from "../run/interrupts.js";
import type { InitFlags } from "./init.js";

export function addInit(program: Command, secretVariables: ReadonlyMap<string, string>): void {
  program
    .command("init")
    .description("start an app, and write a first journey, a tsconfig, a CI workflow and a Claude Code skill")
    .usage("[options] -- <command...>")
    .argument("<command...>", "the app's program and its arguments")
    .allowUnknownOption()
    .option("--window <title>", "part of its window's title (default: taken from the window that opens)")
    .option("--lang <codes>", "the languages on its screen, such as eng+fra")
    .addOption(
      new Option("--size <WxH>", "the private screen's size").argParser(screenSize).default(DEFAULT_SIZE, "1440x1080"),
    )
    .addOption(secretsDirOption())
    .option("--json", "print the result as one JSON value")
    .action((words: string[], flags: InitFlags) =>
      interruptible(async ({ first }) => {
        const { init } = await import("./init.js");
        await init(words, flags, secretVariables, first);
      }),
    );
}
