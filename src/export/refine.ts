import { existsSync, symlinkSync } from "node:fs";
import path from "node:path";
import { isInside, shortPath } from "../base/paths.js";
import { readText } from "../base/read-text.js";
import { plural } from "../base/text.js";
import { writeOutput } from "../base/write-output.js";
import { answerOf, claudeCommand } from "../cycle/agent.js";
import { copyFiles, projectFiles } from "../cycle/project-copy.js";
import { shell } from "../cycle/shell.js";
import { Scope } from "../process/scope.js";
import type { Exporting } from "./flags.js";
import { mergerPrompt, proposerPrompt } from "./prompts.js";

const MOST_TURNS = 40;

export interface Refined {
  /** Left out if no version was accepted. */
  text?: string;
  /** Why the last one was not. */
  refusal?: string;
  cost: number;
}

/** Has agents fit a draft to the project. `judge` gives the reason to refuse a version, if there is one. */
export async function refine(
  draft: string,
  judge: (text: string) => Promise<string | undefined>,
  runDir: string,
  exporting: Exporting,
): Promise<Refined> {
  const { settings, interrupts, spec, say, mask } = exporting;
  const { agent, proposers, maxRounds, maxCost, agentTimeout } = settings.flags;
  const root = isInside(spec, process.cwd()) ? process.cwd() : path.dirname(spec);
  const files = await projectFiles(root, path.resolve(settings.flags.runsDir));
  const scope = Scope.create();
  let cost = 0;

  /** Each turn is in a copy of the project of its own, and only the spec is taken from that. */
  const turn = async (
    name: string,
    text: string,
    prompt: (file: string) => string,
    budget: number,
  ): Promise<{ text: string } | { fault: string }> => {
    const cwd = scope.path(name);
    const file = path.join(cwd, path.relative(root, spec));
    copyFiles(root, files, cwd);
    writeOutput(file, text);
    if (existsSync(path.join(root, "node_modules")))
      symlinkSync(path.join(root, "node_modules"), path.join(cwd, "node_modules"), "junction");
    const input = prompt(path.relative(root, spec));
    const command = agent ?? claudeCommand({ maxTurns: MOST_TURNS, budget, folders: [] });
    const env = { CUESTEP_SPEC: file, CUESTEP_ROLE: name.split("-")[0]! };
    const done = await shell(command, { input, cwd, env, limitMs: agentTimeout, signal: interrupts.signal });
    const { fault, cost: spent = 0 } = answerOf(done);
    cost += spent;
    const result = existsSync(file) ? readText(file) : "";
    writeOutput(
      path.join(runDir, `${name}.md`),
      mask([input, "# The agent's output", done.stdout + done.stderr, "# Its spec", result].join("\n\n")),
    );
    return fault ? { fault: `The agent ${mask(fault.text)}` } : { text: result };
  };

  try {
    say(`\nAsking ${plural(proposers, "agent")} for a version each. Their turns go in ${shortPath(runDir)}`);
    const numbers = Array.from({ length: proposers }, (_, at) => at + 1);
    const turns = await Promise.all(
      numbers.map((n) => turn(`proposer-${n}`, draft, proposerPrompt, maxCost / (proposers + 1))),
    );
    const proposals = turns.flatMap((each) => ("text" in each ? each.text : []));
    const faults = turns.flatMap((each) => ("fault" in each ? each.fault : []));
    if (proposals.length === 0) return { refusal: faults[0], cost };
    for (const fault of faults) say(`warning: ${fault}`);

    let last: { text: string; refusal?: string } = { text: draft };
    for (let round = 1; round <= maxRounds && cost < maxCost; round++) {
      say(`Round ${round} of the agent that merges them.`);
      const merged = await turn(
        `merger-${round}`,
        last.text,
        (file) => mergerPrompt(file, draft, proposals, last.refusal),
        maxCost - cost,
      );
      if ("fault" in merged) return { refusal: merged.fault, cost };
      const refusal = await judge(merged.text);
      if (!refusal) return { text: merged.text, cost };
      last = { text: merged.text, refusal: mask(refusal) };
    }
    return { refusal: last.refusal ?? "The agents spent all of --max-cost.", cost };
  } finally {
    await scope.close();
  }
}
