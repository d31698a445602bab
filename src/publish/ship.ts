import { UsageError, messageOf } from "../base/errors.js";
import { EXIT } from "../base/exit-codes.js";
import { shortPath } from "../base/paths.js";
import { oneLine } from "../base/text.js";
import { logsIn } from "../log/folder.js";
import { echtAt, shipLog } from "../outputs/services/echt.js";
import { readWholeStory } from "../outputs/story.js";

export interface ShipFlags {
  url?: string;
  sentryDsn?: string;
  timeout?: number;
  json?: boolean;
}

/** Sends logs to echt, and their halts to Sentry. Gives the exit code. */
export async function ship(places: string[], { url, sentryDsn, timeout, json }: ShipFlags): Promise<number> {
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
