import { UsageError } from "../base/errors.js";
import { StepHost } from "../journeys/host/step-host.js";
import { isPlain } from "../journeys/scenario.js";
import { scenariosAt } from "../journeys/scenarios.js";
import type { Journey } from "../runner/journey.js";
import type { Draft } from "./draft.js";
import { lineAt } from "./formats/format.js";

/** A journey as its file was at one time, and the process that its code runs in. */
export interface Loaded {
  journey: Journey;
  host: StepHost;
  /** The draft's, then. */
  version: number;
  /** A scenario's own. */
  line?: number;
  /** For each step, the block that it is written in. With no blocks, each step stands for one. */
  blockOf: number[];
}

/** Loads a draft that has been saved. Throws a UsageError if it is not valid. */
export async function load(draft: Draft, env: NodeJS.ProcessEnv, say: (line: string) => void): Promise<Loaded> {
  const { file, nth, version } = draft;
  const host = new StepHost(say, env);
  try {
    const { journey, line } = isPlain(file) ? await scenarioOf(host, file, nth) : { journey: await host.load(file) };
    return { journey, host, version, line, blockOf: blocksOfSteps(journey, draft) };
  } catch (error) {
    await host.close();
    throw error;
  }
}

async function scenarioOf(host: StepHost, file: string, nth: number): Promise<{ journey: Journey; line?: number }> {
  const scenario = scenariosAt({ file }, await host.loadPlain(file))[nth];
  if (!scenario?.journey)
    throw new UsageError(
      [...(scenario?.faults ?? []), ...(scenario?.unknown ?? [])].join("\n") || "The scenario is not in the file.",
    );
  // The host's checks are those of the scenario that it loaded last.
  if (nth > 0) await host.loadPlain(file, { line: scenario.line });
  return { journey: scenario.journey, line: scenario.line };
}

/** A step that is written elsewhere, as one of `...SIGN_IN` is, belongs to the block after the last that is known. */
function blocksOfSteps({ steps }: Journey, { file, text, blocks }: Draft): number[] {
  if (blocks.length === 0 || (!isPlain(file) && blocks.length === steps.length)) return [...steps.keys()];
  let known = -1;
  return steps.map(({ place }) => {
    const line = place?.file === file ? place.line : 0;
    const at = blocks.findIndex(({ start, end }) => lineAt(text, start) <= line && line <= lineAt(text, end));
    if (at < 0) return Math.min(known + 1, blocks.length - 1);
    known = at;
    return at;
  });
}
