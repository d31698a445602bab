import type { Command } from "commander";

export function addBox(program: Command): void {
  program.command("box");
}
