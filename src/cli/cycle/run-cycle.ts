import path from "node:path";
import type { Command } from "commander";
import { seconds } from "../../clock.js";
import { Stop, type Chain } from "../../cycle/chain.js";
import { Changes } from "../../cycle/changes.js";
import { cycle } from "../../cycle/cycle.js";
import { Guard } from "../../cycle/guard.js";
import { WorkTree } from "../../cycle/work-tree.js";
import { UsageError, messageOf } from "../../errors.js";
import { Halt } from "../../halt.js";
import type { Status } from "../../log/events.js";
import { idFrom } from "../../log/trace.js";
import { echtAt } from "../../outputs/services/echt.js";
import { runDirOf } from "../../outputs/story.js";
import { plain, shortPath } from "../../outputs/terminal/style.js";
import { realPath } from "../../paths.js";
import { repositoryOf } from "../../process/git.js";
import { requireProgram } from "../../process/programs.js";
import { Scope } from "../../process/scope.js";
import { discover } from "../../suite/discover.js";
import { exitCodeOf } from "../exit-codes.js";
import { appFolders } from "../make-prompt.js";
import { listenForInterrupts } from "../run/interrupts.js";
import { secretsOf, type Settings } from "../run/job.js";
import { Survey, type Entry } from "../survey.js";
import { writeOutput } from "../write-output.js";
import type { CycleFlags } from "./command.js";
import { partsOf } from "./parts.js";
import { protectedFiles } from "./protected-files.js";
import { CycleRuns } from "./runs.js";
import { sendChain } from "./trail.js";

/** Carries out `cycle`, and gives its exit code. */
export async function runCycle(
  name: string,
  settings: Settings & { flags: CycleFlags },
  command: Command,
): Promise<number> {
  const { flags } = settings;
  const mask = secretsOf(settings).maskOutput;
  const say = (text: string): void => void process.stderr.write(`${plain(mask(text))}\n`);
  const echt = echtAt(process.env.ECHT_URL);
  const { entry, guard, root } = await prepare(name, flags, say);

  const interrupts = listenForInterrupts();
  const overdue = new AbortController();
  const expire = (): void =>
    overdue.abort(new Halt("timeout", `The cycle took more than its ${seconds(flags.maxTime)}.`));
  const timer = setTimeout(expire, flags.maxTime);
  const signal = AbortSignal.any([interrupts.first, overdue.signal]);
  const hasActions = (step: number): boolean => Boolean(entry.journey!.steps[step - 1]?.cands.length);
  const runs = new CycleRuns(name, hasActions, settings, command, { first: signal, second: interrupts.second });
  const chain: Chain = { v: 1, cost: 0, runs: runs.links, rounds: [], warnings: [] };
  const chainFile = (): string | undefined => chain.runs[0] && path.join(runDirOf(chain.runs[0]), "cycle.json");
  const store = (): void => void (chain.runs[0] && writeOutput(chainFile()!, `${JSON.stringify(chain, null, 2)}\n`));

  const scope = Scope.create();
  const ref = `refs/cuestep/${new Date().toISOString().slice(0, 10)}-${idFrom(scope.dir).slice(0, 6)}`;
  const changes = new Changes(new WorkTree(root, scope.dir, realPath(flags.runsDir)), ref);
  const progress = (text: string): void => (say(`\n${text}`), store());
  const parts = partsOf({ flags, chain, runs, guard, changes, root, signal, mask, progress });
  const ended = await cycle(parts, chain).catch((error: unknown) => error);
  clearTimeout(timer);
  chain.warnings.push(...[await changes.close()].filter((text) => text !== undefined));
  await scope.close();
  if (ended instanceof UsageError && chain.runs.length === 0) throw ended;

  const { reason, message } = signal.aborted
    ? new Stop(interrupts.first.aborted ? "interrupted" : "max-time", messageOf(signal.reason))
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
  if (flags.json) process.stdout.write(`${JSON.stringify({ ...chain, chain: chainFile() })}\n`);
  return interrupts.exitCode ?? exitCodeOf(chain.status!, flags.strict ?? false);
}

/** Refuses, before anything runs, a cycle that could prove nothing. */
async function prepare(
  name: string,
  flags: CycleFlags,
  say: (text: string) => void,
): Promise<{ entry: Entry; guard: Guard; root: string }> {
  if (flags.judge === "mock") throw new UsageError("The mock judge verifies nothing, so it cannot prove a fix.");
  requireProgram("git", "to tell what the agent changed");
  const found = discover([name], say);
  const survey = new Survey(() => undefined);
  try {
    const entries = await survey.loadAll(found);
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
    return { entry, root, guard: await Guard.over(await protectedFiles(entry, survey, flags.protect)) };
  } finally {
    await survey.close();
  }
}

function statusOf(reason: Stop["reason"], { runs }: Chain): Status {
  const last = runs.at(-1)?.status ?? "broken";
  if (reason === "passed" || reason === "fixed") return last;
  return last === "broken" || reason === "interrupted" || reason === "error" ? "broken" : "failed";
}
