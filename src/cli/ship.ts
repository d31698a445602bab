import { Option, type Command } from "commander";
import { UsageError, messageOf } from "../errors.js";
import { logsIn } from "../log/folder.js";
import { oneLine, shortPath } from "../outputs/terminal/style.js";
import { EXIT } from "./exit-codes.js";
import { sentryOption, timeLimit } from "./flags.js";

interface Flags {
  url?: string;
  sentryDsn?: string;
  timeout?: number;
  json?: boolean;
}

export function addShip(program: Command): void {
  program
    .command("ship")
    .description("send run logs to echt, and their halts to Sentry; safe to repeat")
    .argument("<log...>", "logs, or folders of them")
    .addOption(new Option("--url <url>", "echt's address; ECHT_TOKEN signs the request").env("ECHT_URL"))
    .addOption(sentryOption())
    .option("--timeout <time>", "the longest wait for one answer (default: 10s)", timeLimit)
    .option("--json", "print one JSON array")
    .action(async (places: string[], flags: Flags) => {
      process.exitCode = await ship(places, flags);
    });
}

async function ship(places: string[], { url, sentryDsn, timeout, json }: Flags): Promise<number> {
  const [{ echtAt, shipLog }, { readWholeStory }] = await Promise.all([
    import("../outputs/services/echt.js"),
    import("../outputs/story.js"),
  ]);
  const echt = echtAt(url, timeout);
  if (!echt && !sentryDsn)
    throw new UsageError("There is nowhere to ship to. Set ECHT_URL and ECHT_TOKEN, or SENTRY_DSN.");
  const sentry = sentryDsn ? await import("../outputs/services/sentry.js") : undefined;
  const logs = logsIn(places);
  if (logs.length === 0) throw new UsageError(`No log is in ${places.join(", ")}.`);

  const results: { log: string; sentTo: string[]; errors: string[] }[] = [];
  let exitCode: number = EXIT.passed;
  for (const log of logs) {
    const result: (typeof results)[number] = { log, sentTo: [], errors: [] };
    const fail = (error: unknown): void => {
      result.errors.push(messageOf(error));
      exitCode = Math.max(exitCode, error instanceof UsageError ? EXIT.noRun : EXIT.broken);
      process.stderr.write(`error: ${oneLine(messageOf(error))}\n`);
    };
    try {
      const story = readWholeStory(log);
      if (echt) await shipLog(echt, story).then(() => result.sentTo.push("echt"), fail);
      if (story.halt)
        await sentry
          ?.sendHalt({ dsn: sentryDsn!, limitMs: timeout }, story)
          .then(() => result.sentTo.push("Sentry"), fail);
    } catch (error) {
      fail(error);
    }
    if (result.sentTo.length > 0) process.stderr.write(`Sent to ${result.sentTo.join(" and ")}: ${shortPath(log)}\n`);
    else if (result.errors.length === 0) process.stderr.write(`No halt to send: ${shortPath(log)}\n`);
    results.push(result);
  }
  if (json) process.stdout.write(`${JSON.stringify(results)}\n`);
  return exitCode;
}
