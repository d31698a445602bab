import path from "node:path";
import { isInside, realPath, shortPath } from "../base/paths.js";
import { writeOutput } from "../base/write-output.js";
import { lockfileOf } from "../judge/lock/lockfile.js";
import { linesOf } from "../outputs/prompt/difference.js";
import { handoffsFor } from "../outputs/prompt/handoffs.js";
import { section } from "../outputs/prompt/prompt.js";
import { haltedStep, readStory, runDirOf } from "../outputs/story.js";
import { causeOf } from "../outputs/summary.js";
import { clipped } from "../outputs/words.js";
import { whyNotRunnable } from "../process/programs.js";
import { claudeCommand } from "./agent.js";
import { Stop, type Chain, type Round } from "./chain.js";
import type { Changes } from "./changes.js";
import type { CycleParts } from "./cycle.js";
import type { CycleFlags } from "./flags.js";
import type { Guard } from "./guard.js";
import { makePrompt, rerunCommand } from "./make-prompt.js";
import type { CycleRuns } from "./runs.js";
import { shell, type Done, type ShellOptions } from "./shell.js";

const TEST_OUTPUT_BYTES = 3000;

export interface CycleWiring {
  flags: CycleFlags;
  chain: Chain;
  runs: CycleRuns;
  guard: Guard;
  changes: Changes;
  /** The top of the app's repository. */
  root: string;
  signal: AbortSignal;
  mask: (text: string) => string;
  /** Says what is about to be done, and stores the chain so far. */
  progress: (text: string) => void;
}

/** Wires a cycle to real runs, commands and files. */
export function partsOf({ flags, chain, runs, guard, changes, root, signal, mask, progress }: CycleWiring): CycleParts {
  const logOf = (run: string): string => chain.runs.find((link) => link.run === run)!.log;
  const store = (log: string, round: number, name: string, text: string): string => {
    const file = path.join(runDirOf({ log }), `round-${round}-${name}`);
    writeOutput(file, text);
    return file;
  };
  const carryOut = async (
    name: string,
    command: string,
    round: Round,
    more: Partial<ShellOptions>,
  ): Promise<Done & { file: string }> => {
    progress(`Round ${round.round}: ${name}: ${clipped(command, 100)}`);
    const log = logOf(round.run);
    const env = { CUESTEP_ROUND: String(round.round), CUESTEP_LOG: log, CUESTEP_COMMIT: round.commit ?? "" };
    const done = await shell(command, { env, limitMs: flags.maxTime, signal, ...more });
    const stdout = mask(done.stdout);
    const stderr = mask(done.stderr);
    return { ...done, stdout, stderr, file: store(log, round.round, `${name}.log`, stdout + stderr) };
  };
  const locking = async <T>(running: Promise<T>): Promise<T> => {
    const ran = await running;
    if (flags.lock) guard.accept(lockfileOf(chain.runs.at(-1)!.stepfile));
    return ran;
  };

  return {
    limits: { rounds: flags.maxRounds, cost: flags.maxCost },
    changes,
    run: () => locking(runs.run()),
    resume: (halted) => locking(runs.resume(halted)),
    doubt: (passed, halted) => runs.doubt(passed, halted),
    tampered: async () => (await guard.changed()).map(shortPath),

    handoff({ log }) {
      const story = readStory(log);
      const asked = handoffsFor(story).map((text) => `ME: ${text}`);
      return [
        `The run is broken (${causeOf(story).type}), which is no fault of the app for an agent to fix.`,
        ...asked,
      ].join("\n");
    },

    async prompt({ log }, round, failedTests) {
      const earlier = chain.rounds.at(-1);
      const news =
        failedTests !== undefined
          ? [
              "The tests fail after your last change, so nothing was released and the journey was not run again. Make them pass without weakening them.",
              ...section("The tests' output", linesOf(failedTests), TEST_OUTPUT_BYTES, "end"),
            ]
          : section("The last round changed these files, and the journey still halts", earlier?.changed ?? [], 400);
      const text = [
        await makePrompt(readStory(log), { source: flags.source, cycle: { test: flags.test } }),
        ...news.map((part) => `${part}\n`),
      ].join("\n");
      return { text, file: store(log, round, "prompt.md", text) };
    },

    agent(input, round, left) {
      if (!flags.agent && whyNotRunnable("claude", process.env.PATH)) {
        throw new Stop(
          "agent-missing",
          "The agent, claude, is not on the PATH. Run `npm install -g @anthropic-ai/claude-code`, or give --agent.",
        );
      }
      const folders = [root, realPath(flags.runsDir)].filter((folder) => !isInside(folder, realPath(".")));
      const commands = [...(flags.test ? [flags.test] : []), rerunCommand(readStory(logOf(round.run)), true)];
      const command = flags.agent ?? claudeCommand({ ...left, maxTurns: flags.maxTurns, folders, commands });
      return carryOut("agent", command, round, { input, limitMs: flags.agentTimeout });
    },

    async stage(name, round) {
      const command = flags[name];
      return command === undefined ? undefined : carryOut(name, command, round, { mayLinger: name !== "test" });
    },

    commit(halted) {
      const story = readStory(halted.log);
      const { number, goal } = haltedStep(story)!;
      const subject = clipped(`Fix step ${number} of ${story.name}: ${goal}`, 72);
      return changes.commit(halted, subject, flags.commit, (text) => chain.warnings.push(text));
    },
  };
}
