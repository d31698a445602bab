import * as z from "zod";
import { EXIT } from "../base/exit-codes.js";
import { plain } from "../base/text.js";
import { answerOf, type Box } from "./box.js";
import { linkTo, screensOf } from "./watch.js";

const Contents = z.object({
  apps: z.array(z.object({ name: z.string(), sha256: z.string(), from: z.string() })),
  secrets: z.array(z.string()),
  packages: z.array(z.string()),
  pins: z.record(z.string(), z.string()),
  jobs: z.array(z.string()),
});

/** Gives the exit code, which is 0 only if a run could start. */
export async function status(box: Box, json: boolean): Promise<number> {
  const container = await box.container();
  const said = container?.state === "running" || box.flags.dryRun ? await box.ask(["box-status"]) : undefined;
  if (box.flags.dryRun) return EXIT.passed;
  const contents = said === undefined ? undefined : answerOf("The box", Contents, said);
  const { state = "down", health, size } = container ?? {};
  const ready = state === "running" && health === "healthy";
  const watch = (await screensOf(box, container).catch(() => [])).map(linkTo);

  const rows: Record<string, string[] | undefined> = {
    Box: [`${box.title}: ${ready ? "ready" : state === "running" ? (health ?? state) : state}`],
    Screen: size ? [size] : [],
    Watch: watch,
    App: contents?.apps.map(({ name, from, sha256 }) => `${name}, from ${from} (${sha256.slice(0, 12)})`),
    Library: contents?.packages,
    Pinned: Object.entries(contents?.pins ?? {}).map(([name, address]) => `${name} at ${address}`),
    Secret: contents?.secrets,
    Job: contents?.jobs.map((id) => `${id}: still running, or waiting for \`cuestep box fetch ${id}\``),
  };
  const lines = Object.entries(rows).flatMap(([label, values = []]) => values.map((it) => label.padEnd(9) + plain(it)));
  const value = { name: box.flags.name, ready, state, health, size, watch, ...contents };
  process.stdout.write(`${json ? JSON.stringify(value) : lines.join("\n")}\n`);
  return ready ? EXIT.passed : EXIT.broken;
}
