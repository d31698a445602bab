import { Option, type Command } from "commander";
import type { ShipFlags } from "../publish/ship.js";
import { sentryOption, timeLimit } from "./flags.js";

export function addShip(program: Command): void {
  program
    .command("ship")
    .description("send run logs to echt, and their halts to Sentry; safe to repeat")
    .argument("<log...>", "logs, or folders of them")
    .addOption(new Option("--url <url>", "echt's address; ECHT_TOKEN signs the request").env("ECHT_URL"))
    .addOption(sentryOption())
    .option("--timeout <time>", "the longest wait for one answer (default: 10s)", timeLimit)
    .option("--json", "print one JSON array")
    .action(async (places: string[], flags: ShipFlags) => {
      process.exitCode = await (await import("../publish/ship.js")).ship(places, flags);
    });
}
