import { messageOf } from "../base/errors.js";
import { shortPath } from "../base/paths.js";
import { namedDesktop } from "../desktop/registry.js";
import { discover, setupsOf } from "../journeys/discover.js";
import { LOAD_LIMIT_MS } from "../journeys/host/step-host.js";
import { JourneyLoader, needsHost } from "../journeys/loader.js";
import { looksLikeWeb } from "../journeys/looks-web.js";
import { isRed, type Suite } from "../outputs/summary.js";
import { requireProgram } from "../process/programs.js";
import { Dispatcher } from "./dispatcher.js";
import type { Lane } from "./lane.js";
import { drain } from "./pool.js";
import type { FinishedRun, Reporter } from "./reporter.js";
import type { Follow } from "./run-one.js";
import { secretsOf, type Interrupts, type Settings } from "./settings.js";

/** Validates every journey, and runs this machine's share of them. `follow` needs one worker. */
export async function runSuite(
  names: string[],
  settings: Settings,
  interrupts: Interrupts,
  reporter: Reporter,
  follow?: Follow,
): Promise<Suite<FinishedRun>> {
  const { flags } = settings;
  if ((flags.record || flags.recordFailures) && !namedDesktop(flags)?.kind.isRemote)
    requireProgram("ffmpeg", "to record");
  const mask = secretsOf(settings).maskOutput;
  const say = (line: string): void => reporter.notice?.(mask(line));
  const files = discover(names, say);
  const sent: Promise<void>[] = [];

  // Its process starts first, so that it loads the step files while this one loads the runner.
  const loader = new JourneyLoader(say, {
    signal: interrupts.signal,
    ms: Math.max(5000, Math.min(LOAD_LIMIT_MS, flags.timeout ?? Infinity)),
  });
  const [{ LocalLane }, { WorkerLane }, { FolderSetups }, { prepare }] = await Promise.all([
    import("./local-lane.js"),
    import("./worker-lane.js"),
    import("./folder-setups.js"),
    import("./prepare.js"),
  ]);
  const local = flags.workers === 1 ? new LocalLane(settings, interrupts, mask, follow) : undefined;
  const lanes: Lane[] = local ? [local] : [];
  const folders = new FolderSetups(flags.runsDir, interrupts, say);
  const ran = new Map<number, FinishedRun>();
  const suite: Suite<FinishedRun> = { runs: [], faults: [], notRun: files.map(({ name }) => name) };
  let dispatcher: Dispatcher | undefined;
  try {
    const [{ runs, homes }] = await Promise.all([
      prepare(files, loader, settings),
      files[0] && local?.warmUp(looksLikeWeb(files[0].file)),
    ]);
    const roots = [".", ...names];
    const only = files.length === 1 && runs.length === 1 && homes.size === 0 ? runs[0]!.entry : undefined;
    if (local && only?.journey && setupsOf(only.file, roots).length === 0)
      local.loaded = { host: loader.takeHost()!, journey: only.journey };
    await loader.close();
    while (lanes.length < Math.min(flags.workers, runs.length)) lanes.push(new WorkerLane(settings, interrupts));

    const inParallel = lanes.length > 1;
    dispatcher = new Dispatcher({ reporter, folders, roots, homes, inParallel });
    const shouldStop = (): boolean =>
      interrupts.signal.aborted || (Boolean(flags.bail) && [...ran.values()].some(isRed));
    const lastWithCode = runs.findLastIndex(({ entry }) => needsHost(entry));
    const work = async ({ entry, slot }: (typeof runs)[number], lane: Lane, at: number): Promise<void> => {
      if (inParallel) reporter.progress?.(ran.size, runs.length);
      const ahead = { isFollowed: at < runs.length - 1, isFollowedByCode: at < lastWithCode };
      const run = await dispatcher!.run(entry, lane, { slot, saveHome: flags.saveHome, ...ahead });
      ran.set(slot.index, run);
      if (flags.sentryDsn && run.halt) sent.push(tellSentry(flags.sentryDsn, run, say));
    };
    await drain(lanes, runs, work, shouldStop);
    suite.runs = runs.flatMap(({ slot }) => ran.get(slot.index) ?? []);
    suite.notRun = runs.filter(({ slot }) => !ran.has(slot.index)).map(({ entry }) => entry.name);
  } catch (error) {
    if (error !== interrupts.signal.reason) throw error;
    say("Interrupted while loading the step files.");
  } finally {
    reporter.finish?.();
    await Promise.all([loader, ...lanes, dispatcher].map(async (each) => each?.close()));
    suite.faults = (await folders.close()).map(mask);
  }
  await Promise.all(sent);
  return suite;
}

/** Whatever becomes of it, the run's verdict stands. An interrupt says nothing of the app. */
async function tellSentry(dsn: string, { log, halt }: FinishedRun, say: (line: string) => void): Promise<void> {
  if (halt?.reason === "interrupted") return;
  try {
    const [{ sendHalt }, { readStory }] = await Promise.all([
      import("../outputs/services/sentry.js"),
      import("../outputs/story.js"),
    ]);
    await sendHalt({ dsn }, readStory(log));
  } catch (error) {
    say(`warning: ${messageOf(error)} To send it later: cuestep ship ${shortPath(log)}`);
  }
}

/** The same, for runs that are only a means to something else. */
export async function runQuietly(
  names: string[],
  settings: Settings,
  interrupts: Interrupts,
  onRun?: (run: FinishedRun) => void,
): Promise<FinishedRun[]> {
  return (await runSuite(names, settings, interrupts, { beginRun: () => ({ update: () => undefined, end: onRun }) }))
    .runs;
}
