import { statSync } from "node:fs";
import { UsageError } from "../base/errors.js";
import { shortPath } from "../base/paths.js";
import { writeOutput } from "../base/write-output.js";
import { checkChoice } from "../desktop/registry.js";
import { foundAt, isScript, type Found } from "../journeys/discover.js";
import type { JourneyLoader, LoadedJourney } from "../journeys/loader.js";
import { isSelected } from "../journeys/select.js";
import { plan } from "./plan.js";
import { checkReplaceable } from "./saved-home.js";
import type { Settings } from "./settings.js";
import { assign, type Slot } from "./shard.js";

export interface Prepared {
  /** This machine's runs, in order. */
  runs: { entry: LoadedJourney; slot: Slot }[];
  /** The journeys that make a home for another, by file. */
  homes: Map<string, LoadedJourney>;
}

/** Validates all that this command will run, before any of it starts. */
export async function prepare(files: Found[], loader: JourneyLoader, settings: Settings): Promise<Prepared> {
  const { flags } = settings;
  // A lone run goes on in the process that validated its file, so it can do without the parser.
  const isLone = files.length === 1 && isScript(files[0]!.file) && flags.repeat === 1;
  const digestOf = isLone ? undefined : (await import("../journeys/constant.js")).digestIfConstant;
  const entries = await loader.loadAll(files, flags, digestOf);
  if (entries.length === 1 && entries[0]!.crash) throw new UsageError(entries[0]!.crash);
  // A file that crashed has no tags to go by, and must not be left out for that.
  const selected = entries.filter(({ name, journey }) => !journey || isSelected(name, journey.tags, flags));
  if (selected.length === 0) throw new UsageError("No journey matches --tag, --grep and --grep-invert.");
  checkFlags(settings, selected.length);

  const { CUESTEP_SUITE_ID, GITHUB_RUN_ID } = process.env;
  const runs = assign(
    selected.map((entry) => ({ entry, name: entry.name, steps: entry.journey?.steps.length ?? 0 })),
    {
      repeat: flags.repeat,
      shard: flags.shard ?? { index: 1, count: 1 },
      build: CUESTEP_SUITE_ID ?? GITHUB_RUN_ID ?? "",
    },
  ).map(({ journey, slot }) => ({ entry: journey.entry, slot }));

  const homes = new Map<string, LoadedJourney>();
  const check = async ({ file, journey }: LoadedJourney, neededBy: string[]): Promise<void> => {
    if (!journey) return;
    await plan(
      file,
      journey,
      neededBy.length === 0 ? settings : { ...settings, flags: { ...flags, fromStep: undefined } },
    );
    const home = journey.app?.home;
    if (home === undefined) return;
    const stats = statSync(home, { throwIfNoEntry: false });
    if (stats?.isDirectory()) return;
    if (!stats || !isScript(home))
      throw new UsageError(`The home of ${shortPath(file)}, ${home}, is no folder and no step file.`);
    const chain = [...neededBy, file];
    if (chain.includes(home))
      throw new UsageError(`A journey cannot start from its own home: ${[...chain, home].map(shortPath).join(" > ")}`);
    if (homes.has(home)) return;
    const maker = entries.find((entry) => entry.file === home) ?? (await loader.load(foundAt(home, true)));
    await check(maker, chain);
    homes.set(home, maker);
  };
  for (const entry of new Set(runs.map((run) => run.entry))) await check(entry, []);
  // An earlier file must not stand for this command's result, and a bad path is better known now than at the end.
  if (flags.junit !== undefined) writeOutput(flags.junit, "");
  return { runs, homes };
}

function checkFlags({ flags }: Settings, journeys: number): void {
  if (flags.fromStep && journeys > 1) throw new UsageError("--from-step (or FROM_STEP) takes one journey.");
  checkChoice(flags);
  if (flags.saveHome === undefined) return;
  if (journeys * flags.repeat > 1) throw new UsageError("--save-home takes one journey, run once.");
  checkReplaceable(flags.saveHome);
}
