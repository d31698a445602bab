import type { Command } from "commander";
import { EXIT } from "../base/exit-codes.js";
import type { RunFlags } from "../suite/settings.js";
import { listenForInterrupts } from "./interrupts.js";
import { SUITE_FLAGS, addRunOptions, settingsOf } from "./run.js";

export function addMcp(program: Command, secretVariables: ReadonlyMap<string, string>): void {
  const command = program.command("mcp").description("serve cuestep to a coding agent, as an MCP server on stdio");
  addRunOptions(command, [...SUITE_FLAGS, "mock", "updateSnapshots", "fromStep", "keep", "repeat", "json"]);
  command.action(async (flags: RunFlags) => {
    const interrupts = listenForInterrupts();
    const { serve } = await import("../mcp/server.js");
    await serve(settingsOf(flags, secretVariables), program.version()!, interrupts.signal);
    process.exitCode = interrupts.exitCode ?? EXIT.passed;
  });
}
