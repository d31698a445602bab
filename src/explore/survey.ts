import path from "node:path";
import { withStart } from "../author/prepare.js";
import { clock } from "../base/clock.js";
import { Halt } from "../base/halt.js";
import { plural } from "../base/text.js";
import { screenFlagsOf } from "../desktop/desktop.js";
import { createReader } from "../evidence/ocr/reader.js";
import type { View } from "../evidence/view.js";
import type { FinishedRun } from "../suite/reporter.js";
import { runQuietly } from "../suite/run-suite.js";
import { Atlas } from "./atlas.js";
import { Driver } from "./driver.js";
import type { Exploring } from "./exploring.js";
import { exploreAll } from "./explorer.js";
import { longest } from "./flows.js";
import { startAfter, startApp, type Started } from "./start.js";
import { writePicture } from "./write/outputs.js";

/** Of the time, the most that is kept for replays. */
const REPLAY_SHARE = 0.5;
/** What a replay takes besides the app's start: for itself, and for each move. */
const REPLAY_MS = { run: 1200, move: 800 };

export interface Survey {
  atlas: Atlas;
  /** Why it ended with moves left to try. */
  cutShort?: string;
}

/** Explores the app until nothing is left to try, or the time that is left is needed for replays. */
export async function survey(exploring: Exploring): Promise<Survey> {
  const { flags, app, lead, folder, interrupts, secrets, settings, deadline, say, show } = exploring;
  const limits = { avoid: flags.avoid, allow: flags.allow, url: app.url };
  const pictures: Promise<void>[] = [];
  const atlas = new Atlas(limits, flags.seed, (screen, sight) => {
    // The app has started, so what an earlier exploration left is now out of date.
    if (screen.number === 1) folder.clear();
    pictures.push(writePicture(screen, sight, folder));
    pictures.at(-1)!.catch(() => undefined);
  });
  const dir = lead ? path.dirname(lead.file) : process.cwd();
  const reader = createReader({ lang: app.lang, from: [dir] });
  let startMs = 0;
  let cutShort: string | undefined;

  const shouldStop = (): boolean => {
    const { moves, screens, untried, paths, faults } = atlas;
    const found = `${plural(paths.length, "flow")}, ${plural(faults.size, "fault")}`;
    show(`${plural(screens.length, "screen")}, ${plural(moves, "move")} made and ${untried.size} to go, ${found}`);
    // A fault is replayed once, and about once more to cut its path.
    const replays = [...longest(paths), ...[...faults.values()].flatMap((fault) => [fault.path, fault.path])];
    const neededMs = replays.reduce((sum, { length }) => sum + startMs + REPLAY_MS.run + length * REPLAY_MS.move, 0);
    if (clock.now() > deadline - Math.min(neededMs, REPLAY_SHARE * flags.maxTime)) cutShort = "the time was up";
    if (moves >= (flags.maxMoves ?? Infinity)) cutShort = "it had made --max-moves";
    return cutShort !== undefined;
  };
  const run = (file: string, more: object = {}): Promise<FinishedRun[]> =>
    runQuietly([file], { ...settings, flags: { ...settings.flags, ...more } }, interrupts);
  const onView = ({ concealed }: View): void => atlas.noteTexts(concealed.lines);
  const starting = { flags, interrupts, say, mask: secrets.maskOutput, run };
  try {
    await withStart(lead?.file ?? folder.path("flows", "flow.ts"), app, starting, async (prepared) => {
      const options = { app: prepared, flags: screenFlagsOf(flags), secrets, dir, reader, signal: interrupts.signal };
      const start = async (): Promise<Started> => {
        const since = clock.now();
        const started = await (lead ? startAfter(lead, options, interrupts, { say, onView }) : startApp(options));
        startMs = clock.now() - since;
        return started;
      };
      const drivers = Array.from({ length: settings.flags.workers }, () => new Driver(start, limits));
      await exploreAll(atlas, drivers, { url: app.url, shouldStop }).finally(() =>
        Promise.all(drivers.map((driver) => driver.close())),
      );
    });
  } catch (error) {
    if (atlas.screens.length === 0 || !(error instanceof Halt)) throw error;
    cutShort = error.reason === "interrupted" ? error.message : `it could not go on. ${error.message}`;
  } finally {
    await Promise.all([reader.close(), ...pictures]);
  }
  return { atlas, cutShort };
}
