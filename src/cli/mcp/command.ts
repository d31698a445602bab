import type { Command } from "commander";
import { SUITE_FLAGS, addRunOptions, type RunFlags } from "../run/command.js";

export function addMcp(program: Command, secretVariables: ReadonlyMap<string, string>): void {
  const command = program.command("mcp").description("serve cuestep to a coding agent, as an MCP server on stdio");
  addRunOptions(command, [...SUITE_FLAGS, "mock", "updateSnapshots", "fromStep", "keep", "repeat", "json"]);
  command.action(async (flags: RunFlags) => {
    const { serve } = await import("./server.js");
    process.exitCode = await serve({ flags, secretVariables }, command);
  });
}
