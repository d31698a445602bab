import type { Command } from "commander";
import { cuaAddress } from "../desktop/cua/address.js";
import { displayName } from "./flags.js";

export function addStop(program: Command): void {
  program
    .command("stop")
    .description("stop a desktop that --keep left up")
    .argument("<display>", "its display, such as :1, or its Cua server's URL", (text) =>
      isUrl(text) ? cuaAddress(text) : displayName(text),
    )
    .action(async (display: string) => {
      if (isUrl(display)) await (await import("../desktop/cua/turn.js")).stopKeptAt(display);
      else await (await import("../desktop/x11/kept.js")).stopKept(display);
      process.stderr.write(`Stopped what was kept on ${display}.\n`);
    });
}

function isUrl(text: string): boolean {
  return text.includes("://");
}
