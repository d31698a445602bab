import type { Command } from "commander";
import type { InspectFlags, Inspection } from "../author/inspect.js";
import { plain } from "../base/text.js";
import { DESKTOP_NAMES } from "../desktop/registry.js";
import { coloursFor } from "../outputs/terminal/style.js";
import { desktopOption, printJson, secretsDirOption, screenOptions } from "./flags.js";
import { interruptible } from "./interrupts.js";

export function addInspect(program: Command, secretVariables: ReadonlyMap<string, string>): void {
  const command = program
    .command("inspect")
    .description("start an app, and print the widgets and the text that a journey can target")
    .usage("[options] -- <command...>")
    .argument("[command...]", "the app's program and its arguments; may be left out on a desktop that is attached to")
    .allowUnknownOption()
    .option("--url <url>", "a web app's first page; the command then starts its server")
    .option("--window <title>", "part of its window's title (default: any window)")
    .option("--lang <codes>", "the languages on its screen, such as eng+fra")
    .addOption(secretsDirOption())
    .option("--json", "print the result as one JSON value");
  for (const option of screenOptions()) command.addOption(option);
  for (const name of DESKTOP_NAMES) command.addOption(desktopOption(name));
  command.action((words: string[], flags: InspectFlags & { json?: boolean }) =>
    interruptible(async ({ signal }) => {
      const found = await (await import("../author/inspect.js")).inspect(words, flags, secretVariables, signal);
      if (flags.json) printJson(found);
      else process.stdout.write(`${format(found)}\n`);
    }),
  );
}

function format({ widgets, gap, lines }: Inspection): string {
  const c = coloursFor(process.stdout, process.env);
  const missing = gap && `${widgets.length > 0 ? "Some may be missing" : "There are none"}, since ${gap}.`;
  return [
    c.bold("Widgets") + c.dim('  as in { role: "button", name: "Save" }'),
    ...[...widgets, ...(missing ? [missing] : [])].map(plain),
    "",
    c.bold("Text") + c.dim('  as in "Save"'),
    ...lines.map(plain),
  ].join("\n");
}
