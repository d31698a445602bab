import type { Command } from "commander";
import type { InitFlags } from "../author/init/init.js";
import { secretsDirOption, sizeOption } from "./flags.js";
import { interruptible } from "./interrupts.js";

export function addInit(program: Command, secretVariables: ReadonlyMap<string, string>): void {
  program
    .command("init")
    .description("start an app, and write a first journey, a tsconfig, a CI workflow and a Claude Code skill")
    .usage("[options] -- <command...>")
    .argument("[command...]", "the app's program and its arguments; may be left out with --url")
    .allowUnknownOption()
    .option("--url <url>", "a web app's first page; the command then starts its server")
    .option("--window <title>", "part of its window's title (default: taken from the window that opens)")
    .option("--lang <codes>", "the languages on its screen, such as eng+fra")
    .addOption(sizeOption())
    .addOption(secretsDirOption())
    .option("--json", "print the result as one JSON value")
    .action((words: string[], flags: InitFlags) =>
      interruptible(async ({ signal }) => {
        const { init } = await import("../author/init/init.js");
        await init(words, flags, secretVariables, signal);
      }),
    );
}
