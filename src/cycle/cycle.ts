import { plural } from "../base/text.js";
import { answerOf, handoffsIn, type Answer } from "./agent.js";
import { Stop, type Chain, type Round, type RunLink } from "./chain.js";
import type { Changes } from "./changes.js";
import type { Done } from "./shell.js";

export type CycleStage = "test" | "release" | "install";

/** All that a cycle asks of the world. Each call throws a `Stop` once the cycle is interrupted or out of time. */
export interface CycleParts {
  limits: { rounds: number; cost: number };
  changes: Changes;
  /** Runs the journey from step 1. */
  run(): Promise<RunLink>;
  /** Runs it from the step that halted, if that run's desktop is still up. */
  resume(halted: RunLink): Promise<RunLink | undefined>;
  /** Why a run that passed does not show that this halt is gone, if it does not. */
  doubt(passed: RunLink, halted: RunLink): string | undefined;
  /** What only a person can do about a broken run. */
  handoff(broken: RunLink): string;
  /** `failedTests` is the output of the tests that the last round broke. */
  prompt(halted: RunLink, round: number, failedTests?: string): Promise<{ text: string; file: string }>;
  agent(prompt: string, round: Round, left: { budget: number; session?: string }): Promise<Done & { file: string }>;
  /** Carries out one of the user's commands, if they gave it. */
  stage(name: CycleStage, round: Round): Promise<(Done & { file: string }) | undefined>;
  /** The protected files that are no longer as they were. */
  tampered(): Promise<string[]>;
  commit(halted: RunLink): Promise<string | undefined>;
}

/** Run, prompt, agent, test, release, install, rerun. It fills in the chain as it goes, and always throws a `Stop`. */
export async function cycle(parts: CycleParts, chain: Chain): Promise<never> {
  const { limits, changes } = parts;
  let halted = await parts.run();
  if (!isRed(halted)) throw new Stop("passed", "Nothing halted, so there is nothing to fix.");
  let failedTests: string | undefined;
  for (let number = 1; ; number++) {
    if (halted.status === "broken") throw new Stop("handoff", parts.handoff(halted));
    const still =
      failedTests === undefined ? "The journey still halts" : "The tests still fail, and nothing was released,";
    if (number > limits.rounds) {
      throw new Stop(
        failedTests === undefined ? "max-rounds" : "tests-failed",
        `${still} after ${plural(limits.rounds, "round")}.`,
      );
    }
    if (chain.cost >= limits.cost)
      throw new Stop("max-cost", `${still} and the agent has spent $${chain.cost.toFixed(2)}.`);

    const prompt = await parts.prompt(halted, number, failedTests);
    const round: Round = { round: number, run: halted.run, prompt: prompt.file };
    chain.rounds.push(round);
    await agentTurn(parts, chain, round, prompt.text);

    if (!changes.any) halted = await rerunUnchanged(parts, round, halted);
    else if ((failedTests = await test(parts, round)) === undefined)
      halted = await releaseAndRerun(parts, round, halted);
    else if (round.changed!.length === 0 && number > 1) {
      throw new Stop("tests-failed", "The tests still fail, and the agent changed nothing more. Nothing was released.");
    }
    if (round.rerun) failedTests = undefined;
  }
}

function isRed({ status }: RunLink): boolean {
  return status === "failed" || status === "broken";
}

async function agentTurn(parts: CycleParts, chain: Chain, round: Round, prompt: string): Promise<void> {
  const session = chain.rounds.findLast(({ agent }) => agent?.session)?.agent!.session;
  const left = { budget: parts.limits.cost - chain.cost, session };
  const done = await parts.changes.during(
    () => parts.agent(prompt, round, left),
    (paths) => (round.changed = paths),
  );
  const { text, fault, ...facts }: Answer = answerOf(done);
  const cost = costOfRound(facts, chain);
  round.agent = { output: done.file, ...facts, cost };
  chain.cost += cost ?? 0;
  await refuseTampering(parts, "The agent");
  const handoffs = handoffsIn(text, prompt);
  if (handoffs.length > 0)
    throw new Stop("handoff", `The agent needs a person.\n${handoffs.map((each) => `ME: ${each}`).join("\n")}`);
  if (!fault) return;
  const what = fault.kind === "missing" ? "could not be started. Its command" : "";
  throw new Stop(
    fault.kind === "cost" ? "max-cost" : `agent-${fault.kind}`,
    `The agent ${what} ${fault.text}`.replace("  ", " "),
  );
}

/** A session that is resumed tells its total. One that is no higher than before has started again from nothing. */
function costOfRound({ session, cost }: Pick<Answer, "session" | "cost">, { rounds }: Chain): number | undefined {
  const earlier = rounds.filter(({ agent }) => session !== undefined && agent?.session === session);
  const before = earlier.reduce((sum, { agent }) => sum + (agent!.cost ?? 0), 0);
  return cost !== undefined && cost > before ? Number((cost - before).toFixed(6)) : cost;
}

async function refuseTampering(parts: CycleParts, who: string): Promise<void> {
  const files = await parts.tampered();
  if (files.length === 0) return;
  throw new Stop(
    "tampered",
    `${who} changed what judges the app, so no run could prove a fix: ${files.join(", ")}. The change is left for you to look at.`,
  );
}

/** Gives the output of tests that fail. */
async function test(parts: CycleParts, round: Round): Promise<string | undefined> {
  const done = await parts.stage("test", round);
  if (!done) return undefined;
  round.tests = done.fault ? "failed" : "passed";
  await refuseTampering(parts, "--test");
  return done.fault && `${done.stdout}\n${done.stderr}\nThe tests' command ${done.fault.text}.`;
}

async function releaseAndRerun(parts: CycleParts, round: Round, halted: RunLink): Promise<RunLink> {
  round.commit = await parts.commit(halted);
  for (const [name, mark] of [
    ["release", "released"],
    ["install", "installed"],
  ] as const) {
    const done = await parts.stage(name, round);
    if (!done) continue;
    round[mark] = !done.fault;
    if (done.fault) throw new Stop(`${name}-failed`, `--${name} ${done.fault.text}. Its output is in ${done.file}.`);
    await refuseTampering(parts, `--${name}`);
  }
  // The app that is still up may be the old one, so this decides nothing.
  round.resumed = (await parts.resume(halted))?.run;
  const run = await rerun(parts, round);
  if (isRed(run)) return run;
  const doubt = parts.doubt(run, halted);
  throw doubt
    ? new Stop("unproved", doubt)
    : new Stop("fixed", `No step halts in a run from step 1, after ${plural(round.round, "round")}.`);
}

async function rerunUnchanged(parts: CycleParts, round: Round, { halt }: RunLink): Promise<RunLink> {
  const run = await rerun(parts, round);
  if (!isRed(run)) {
    throw new Stop(
      "unproved",
      "The journey now passes, though the agent changed nothing that git sees. So the halt comes and goes, and nothing has fixed it.",
    );
  }
  if (run.halt?.step !== halt!.step || run.halt.reason !== halt!.reason) return run;
  throw new Stop(
    "no-change",
    `The agent changed nothing, and the same halt came back: step ${halt!.step}, ${halt!.reason}.`,
  );
}

async function rerun(parts: CycleParts, round: Round): Promise<RunLink> {
  const run = await parts.run();
  round.rerun = run.run;
  parts.changes.reset();
  await refuseTampering(parts, "The app");
  return run;
}
