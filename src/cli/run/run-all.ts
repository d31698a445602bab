import type { Command } from "commander";
import { LOAD_LIMIT_MS } from "../../dsl/host/step-host.js";
import { messageOf } from "../../errors.js";
import { isRed, statusOf, type Suite } from "../../outputs/summary.js";
import { shortPath } from "../../outputs/terminal/style.js";
import { Terminal } from "../../outputs/terminal/terminal.js";
import { requireProgram } from "../../process/programs.js";
import { discover, setupsOf } from "../../suite/discover.js";
import { drain } from "../../suite/pool.js";
import { exitCodeOf } from "../exit-codes.js";
import { publish } from "../suite-outputs.js";
import { Survey } from "../survey.js";
import { Dispatcher, type Ran } from "./dispatcher.js";
import { listenForInterrupts, type Interrupts } from "./interrupts.js";
import { secretsOf, type Lane, type Settings } from "./job.js";

/** Carries out `run`, and gives its exit code. */
export async function runAll(names: string[], settings: Settings, command: Command): Promise<number> {
  const interrupts = listenForInterrupts();
  const suite = await runAndPublish(names, settings, command, interrupts);
  return interrupts.exitCode ?? exitCodeOf(statusOf(suite), settings.flags.strict ?? false);
}

/** Runs the journeys and writes the outputs. */
export async function runAndPublish(
  names: string[],
  settings: Settings,
  command: Command,
  interrupts: Interrupts,
): Promise<Suite<Ran>> {
  const { flags } = settings;
  const since = performance.now();
  const suite = await runSuite(names, settings, command, interrupts);
  const summary = suite.runs.length !== 1 || suite.notRun.length + suite.faults.length > 0;
  if (summary) process.stderr.write("\n");
  publish(suite, {
    ...flags,
    summary,
    annotate: true,
    ms: performance.now() - since,
    more: (run: Ran) => ({ display: run.display }),
  });
  return suite;
}

/** Validates every journey, and runs this machine's share of them, with progress on stderr. */
export async function runSuite(
  names: string[],
  settings: Settings,
  command: Command,
  interrupts: Interrupts,
): Promise<Suite<Ran>> {
  const { flags } = settings;
  if ((flags.record || flags.recordFailures) && !flags.cua) requireProgram("ffmpeg", "to record");
  const terminal = new Terminal(process.stderr, process.env);
  const mask = secretsOf(settings).maskOutput;
  const say = (line: string): void => terminal.print(mask(line));
  const files = discover(names, say);
  const sent: Promise<void>[] = [];

  // Its process starts first, so that it loads the step files while this one loads the reader.
  const survey = new Survey(say, {
    signal: interrupts.first,
    ms: Math.max(5000, Math.min(LOAD_LIMIT_MS, flags.timeout ?? Infinity)),
  });
  const [{ LocalLane }, { WorkerLane }, { FolderSetups }, { prepare }] = await Promise.all([
    import("./local-lane.js"),
    import("./worker-lane.js"),
    import("./folder-setups.js"),
    import("./prepare.js"),
  ]);
  const local = flags.workers === 1 ? new LocalLane(settings, interrupts, mask) : undefined;
  const lanes: Lane[] = local ? [local] : [];
  const folders = new FolderSetups(flags.runsDir, interrupts, say);
  const ran = new Map<number, Ran>();
  const suite: Suite<Ran> = { runs: [], faults: [], notRun: files.map(({ name }) => name) };
  let dispatcher: Dispatcher | undefined;
  try {
    const { runs, homes } = await prepare(files, survey, settings);
    const roots = [".", ...names];
    const only = files.length === 1 && runs.length === 1 && homes.size === 0 ? runs[0]!.entry : undefined;
    if (local && only?.journey && setupsOf(only.file, roots).length === 0)
      local.loaded = { host: survey.takeHost()!, journey: only.journey };
    await survey.close();
    while (lanes.length < Math.min(flags.workers, runs.length)) lanes.push(new WorkerLane(settings, interrupts));

    const inParallel = lanes.length > 1;
    const own = (dispatcher = new Dispatcher({ command, terminal, folders, roots, homes, inParallel }));
    const shouldStop = (): boolean =>
      interrupts.first.aborted || (Boolean(flags.bail) && [...ran.values()].some(isRed));
    const work = async ({ entry, slot }: (typeof runs)[number], lane: Lane): Promise<void> => {
      if (inParallel) terminal.progress(`${ran.size} of ${runs.length} runs done`);
      const run = await own.run(entry, lane, { slot, saveHome: flags.saveHome });
      ran.set(slot.index, run);
      if (flags.sentryDsn && run.halt) sent.push(tellSentry(flags.sentryDsn, run, say));
    };
    await drain(lanes, runs, work, shouldStop);
    suite.runs = runs.flatMap(({ slot }) => ran.get(slot.index) ?? []);
    suite.notRun = runs.filter(({ slot }) => !ran.has(slot.index)).map(({ entry }) => entry.name);
  } catch (error) {
    if (error !== interrupts.first.reason) throw error;
    terminal.print("Interrupted while loading the step files.");
  } finally {
    terminal.finish();
    await Promise.all([survey, ...lanes, dispatcher].map(async (each) => each?.close()));
    suite.faults = (await folders.close()).map(mask);
  }
  await Promise.all(sent);
  return suite;
}

/** Whatever becomes of it, the run's verdict stands. An interrupt says nothing of the app. */
async function tellSentry(dsn: string, { log, halt }: Ran, say: (line: string) => void): Promise<void> {
  if (halt?.reason === "interrupted") return;
  try {
    const [{ sendHalt }, { readStory }] = await Promise.all([
      import("../../outputs/services/sentry.js"),
      import("../../outputs/story.js"),
    ]);
    await sendHalt({ dsn }, readStory(log));
  } catch (error) {
    say(`warning: ${messageOf(error)} To send it later: cuestep ship ${shortPath(log)}`);
  }
}
