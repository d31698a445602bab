import { statSync } from "node:fs";
import { cuaAddress } from "../../desktop/cua/address.js";
import { UsageError } from "../../errors.js";
import { shortPath } from "../../outputs/terminal/style.js";
import { foundAt, isScript, type Found } from "../../suite/discover.js";
import { isSelected } from "../../suite/select.js";
import { assign, type Slot } from "../../suite/shard.js";
import type { Entry, Survey } from "../survey.js";
import { writeOutput } from "../write-output.js";
import type { RunFlags } from "./command.js";
import type { Settings } from "./job.js";
import { plan } from "./plan.js";
import { checkReplaceable } from "./saved-home.js";

export interface Prepared {
  /** This machine's runs, in order. */
  runs: { entry: Entry; slot: Slot }[];
  /** The journeys that make a home for another, by file. */
  homes: Map<string, Entry>;
}

/** Validates all that this command will run, before any of it starts. */
export async function prepare(files: Found[], survey: Survey, settings: Settings): Promise<Prepared> {
  const { flags } = settings;
  const entries = await survey.loadAll(files, flags);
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

  const homes = new Map<string, Entry>();
  const check = async ({ file, journey }: Entry, neededBy: string[]): Promise<void> => {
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
    const maker = entries.find((entry) => entry.file === home) ?? (await survey.load(foundAt(home, true)));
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
  if (flags.display && flags.workers > 1)
    throw new UsageError("Workers cannot share one display. Leave out --display or --workers.");
  if (flags.cua) checkCua(flags.cua, flags);
  if (flags.saveHome === undefined) return;
  if (journeys * flags.repeat > 1) throw new UsageError("--save-home takes one journey, run once.");
  checkReplaceable(flags.saveHome);
}

function checkCua(url: string, { display, workers, size }: RunFlags): void {
  cuaAddress(url);
  if (display) throw new UsageError("Name one desktop: --display (or CUESTEP_DISPLAY), or --cua (or CUESTEP_CUA).");
  if (workers > 1) throw new UsageError("Workers cannot share a Cua desktop. Use --shard, with a server for each.");
  // The flag's default cannot be told from the same size given by hand.
  if (size.width !== 1440 || size.height !== 1080)
    throw new UsageError("--size cannot resize a Cua desktop. For the box, use `cuestep box up --size`.");
}
