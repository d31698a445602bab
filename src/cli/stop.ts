import type { Command } from "commander";
import { desktopAt } from "../desktop/registry.js";
import { parsing } from "./flags.js";

export function addStop(program: Command): void {
  program
    .command("stop")
    .description("stop a desktop that --keep left up")
    .argument(
      "<display>",
      "its display, such as :1, or its Cua server's URL",
      parsing((text) => desktopAt(text).parse(text)),
    )
    .action(async (address: string) => {
      await desktopAt(address).stopKept(address);
      process.stderr.write(`Stopped what was kept on ${address}.\n`);
    });
}
