import path from "node:path";
import { seconds } from "../base/clock.js";
import { UsageError, messageOf } from "../base/errors.js";
import { Halt } from "../base/halt.js";
import { realPath, shortPath } from "../base/paths.js";
import { plain } from "../base/text.js";
import { writeOutput } from "../base/write-output.js";
import { discover } from "../journeys/discover.js";
import { JourneyLoader, type LoadedJourney } from "../journeys/loader.js";
import type { Status } from "../log/events.js";
import { idFrom } from "../log/trace.js";
import { echtAt } from "../outputs/services/echt.js";
import { runDirOf } from "../outputs/story.js";
import { repositoryOf } from "../process/git.js";
import { requireProgram } from "../process/programs.js";
import { Scope } from "../process/scope.js";
import { secretsOf, type Interrupts, type Settings } from "../suite/settings.js";
import { Stop, type Chain } from "./chain.js";
import { Changes } from "./changes.js";
import { cycle } from "./cycle.js";
import type { CycleFlags } from "./flags.js";
import { Guard } from "./guard.js";
import { appFolders } from "./make-prompt.js";
import { partsOf } from "./parts.js";
import { protectedFiles } from "./protected-files.js";
import { CycleRuns } from "./runs.js";
import { sendChain } from "./send-chain.js";
import { WorkTree } from "./work-tree.js";

/** Carries out `cycle`, and gives its chain, with the path of the file that holds it. */
export async function runCycle(
  name: string,
  settings: Settings & { flags: CycleFlags },
  interrupts: Interrupts,
): Promise<Chain & { chain?: string }> {
  const { flags } = settings;
  const mask = secretsOf(settings).maskOutput;
  const say = (text: string): void => void process.stderr.write(`${plain(mask(text))}\n`);
  const echt = echtAt(process.env.ECHT_URL);
  const { entry, guard, root } = await prepare(name, flags, say);

  const overdue = new AbortController();
  const expire = (): void =>
    overdue.abort(new Halt("timeout", `The cycle took more than its ${seconds(flags.maxTime)}.`));
  const timer = setTimeout(expire, flags.maxTime);
  const signal = AbortSignal.any([interrupts.signal, overdue.signal]);
  const hasActions = (step: number): boolean => Boolean(entry.journey!.steps[step - 1]?.cands.length);
  const runs = new CycleRuns(name, hasActions, settings, { ...interrupts, signal });
  const chain: Chain = { v: 1, cost: 0, runs: runs.links, rounds: [], warnings: [] };
  const chainFile = (): string | undefined => chain.runs[0] && path.join(runDirOf(chain.runs[0]), "cycle.json");
  const store = (): void => void (chain.runs[0] && writeOutput(chainFile()!, `${JSON.stringify(chain, null, 2)}\n`));

  const scope = Scope.create();
  const ref = `refs/cuestep/${new Date().toISOString().slice(0, 10)}-${idFrom(scope.dir).slice(0, 6)}`;
  const changes = new Changes(new WorkTree(root, scope.dir, realPath(flags.runsDir)), ref);
  const progress = (text: string): void => {
    say(`\n${text}`);
    store();
  };
  const parts = partsOf({ flags, chain, runs, guard, changes, root, signal, mask, progress });
  const ended = await cycle(parts, chain).catch((error: unknown) => error);
  clearTimeout(timer);
  chain.warnings.push(...[await changes.close()].filter((text) => text !== undefined));
  await scope.close();
  if (ended instanceof UsageError && chain.runs.length === 0) throw ended;

  const { reason, message } = signal.aborted
    ? new Stop(interrupts.signal.aborted ? "interrupted" : "max-time", messageOf(signal.reason))
    : ended instanceof Stop
      ? ended
      : new Stop("error", messageOf(ended));
  Object.assign(chain, { status: statusOf(reason, chain), reason, detail: mask(message) });
  store();
  if (reason !== "interrupted")
    chain.warnings.push(...(await sendChain(chain, entry.name, { dsn: flags.sentryDsn, echt })));

  say(`\ncycle: ${reason}. ${message}`);
  for (const text of chain.warnings) say(`warning: ${text}`);
  for (const { round, commit } of chain.rounds)
    if (commit) say(`  Commit      ${commit.slice(0, 10)}, of round ${round}`);
  if (chain.cost > 0) say(`  Cost        $${chain.cost.toFixed(2)}`);
  if (chain.runs[0]) say(`  Chain       ${shortPath(chainFile()!)}`);
  return { ...chain, chain: chainFile() };
}

/** Refuses, before anything runs, a cycle that could prove nothing. */
async function prepare(
  name: string,
  flags: CycleFlags,
  say: (text: string) => void,
): Promise<{ entry: LoadedJourney; guard: Guard; root: string }> {
  if (flags.judge === "mock") throw new UsageError("The mock judge verifies nothing, so it cannot prove a fix.");
  requireProgram("git", "to tell what the agent changed");
  const found = discover([name], say);
  const loader = new JourneyLoader(() => undefined);
  try {
    const entries = await loader.loadAll(found);
    const entry = entries[0]!;
    if (entries.length > 1)
      throw new UsageError(`A cycle takes one journey, and ${name} has ${entries.length}, such as ${entry.name}.`);
    if (!entry.journey) throw new UsageError(entry.crash);
    const root = await repositoryOf(
      flags.source ? [flags.source] : appFolders(entry.journey.app?.command, entry.file, "."),
    );
    if (!root)
      throw new UsageError(
        "The app is in no git repository, which a cycle needs to tell what the agent changed. Run `git init` and commit, or give --source.",
      );
    return { entry, root, guard: await Guard.over(await protectedFiles(entry, loader, flags.protect)) };
  } finally {
    await loader.close();
  }
}

function statusOf(reason: Stop["reason"], { runs }: Chain): Status {
  const last = runs.at(-1)?.status ?? "broken";
  if (reason === "passed" || reason === "fixed") return last;
  return last === "broken" || reason === "interrupted" || reason === "error" ? "broken" : "failed";
}
