import { fstatSync } from "node:fs";
import path from "node:path";
import { UsageError } from "../base/errors.js";
import { isInside, shortPath, statOrNothing } from "../base/paths.js";
import { oneLine, plain } from "../base/text.js";
import { discover } from "../journeys/discover.js";
import type { EventOf, LogEvent } from "../log/events.js";
import { FileChanges } from "./file-changes.js";
import type { RunFlags } from "./settings.js";

/** A file that changes during this many runs in a row is taken to be written by the run, which would never rest. */
const OWN_AFTER_RUNS = 3;

/** Runs the journeys, and again after each change to a file, until `signal` aborts. */
export async function watchAll(
  names: string[],
  { runsDir, junit, saveHome }: RunFlags,
  signal: AbortSignal,
  runOnce: (onEvent: (event: LogEvent) => void) => Promise<unknown>,
): Promise<void> {
  const say = (text: string): void => void process.stderr.write(`${plain(text)}\n`);
  const all = [process.cwd(), ...discover(names, () => undefined).map(({ file }) => path.dirname(file))];
  const folders = [...new Set(all)].filter(
    (folder) => !all.some((other) => other !== folder && isInside(folder, other)),
  );
  const ours = [runsDir, junit, saveHome].flatMap((file) => (file === undefined ? [] : path.resolve(file)));
  const changes = await FileChanges.under(folders, ours, (text) => say(`warning: ${text}`));
  const take = async (): Promise<string[]> => (await changes.take(signal)).filter((file) => !isOurOutput(file));
  let streaks = new Map<string, number>();
  try {
    for (;;) {
      try {
        const starts: EventOf<"start">[] = [];
        await runOnce((event) => event.event === "start" && starts.push(event));
        changes.include(starts.flatMap(appFiles));
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        say(`error: ${error.message}`);
      }
      streaks = new Map((await take()).map((file) => [file, (streaks.get(file) ?? 0) + 1]));
      let changed = [...streaks.keys()].filter((file) => streaks.get(file)! < OWN_AFTER_RUNS);
      for (const [file, runs] of streaks) {
        if (runs === OWN_AFTER_RUNS)
          say(`\n${oneLine(shortPath(file))} changes during each run, so that starts no other.`);
      }
      if (changed.length === 0) say("\nWatching for changes. Ctrl-C ends it.");
      while (changed.length === 0) changed = await take();
      say(
        `\nChanged: ${oneLine(shortPath(changed[0]!))}${changed.length > 1 ? ` and ${changed.length - 1} more` : ""}\n`,
      );
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await changes.close();
  }
}

/** The words of the app's command that are files. */
function appFiles({ command = [], stepfile }: EventOf<"start">): string[] {
  const files = command.map((word) => path.resolve(path.dirname(stepfile), word));
  return files.filter((file) => statOrNothing(file)?.isFile());
}

/** As with `2> out.txt`. */
function isOurOutput(file: string): boolean {
  const stats = statOrNothing(file);
  return [1, 2].map((fd) => fstatSync(fd)).some(({ dev, ino }) => dev === stats?.dev && ino === stats.ino);
}
