import { existsSync } from "node:fs";
import path from "node:path";
import { UsageError, messageOf } from "../base/errors.js";
import { EXIT } from "../base/exit-codes.js";
import { Halt } from "../base/halt.js";
import { shortPath } from "../base/paths.js";
import { readText } from "../base/read-text.js";
import { plain } from "../base/text.js";
import { writeOutput } from "../base/write-output.js";
import { runDirOf } from "../outputs/story.js";
import { requireProgram } from "../process/programs.js";
import type { FinishedRun } from "../suite/reporter.js";
import { secretsOf, type Interrupts } from "../suite/settings.js";
import { draftOf, type Draft } from "./draft.js";
import type { Exporting } from "./flags.js";
import { sourcesOf } from "./journeys.js";
import { merged } from "./merge.js";
import { prove, type Proof } from "./prove.js";
import { refine } from "./refine.js";
import { whyBarred, whyRefused } from "./refusal.js";
import { differences, readStored, structureFileOf, writeStored, type Stored } from "./stored.js";
import { withoutVolatile } from "./structure.js";

const EXITS = {
  written: EXIT.passed,
  unchanged: EXIT.passed,
  changed: EXIT.failed,
  failed: EXIT.failed,
  "not-kept": EXIT.failed,
  "not-refined": EXIT.failed,
  broken: EXIT.broken,
};

export interface ExportResult {
  status: keyof typeof EXITS;
  detail: string;
  spec?: string;
  /** A spec that was not kept. */
  draft?: string;
  notCarried?: string[];
  differences?: string[];
  cost?: number;
  logs?: string[];
}

export function exitCodeOf({ status }: ExportResult): number {
  return EXITS[status];
}

/** Carries out `export`, and says how it ended. */
export async function exportJourney(
  name: string,
  settings: Exporting["settings"],
  interrupts: Interrupts,
): Promise<ExportResult> {
  const mask = secretsOf(settings).mask;
  const say = (text: string): void => void process.stderr.write(`${plain(mask(text))}\n`);
  const exporting = { settings, interrupts, spec: path.resolve(settings.flags.output), mask, say };
  const result = await carryOut(name, exporting).catch((error: unknown): ExportResult => {
    if (error instanceof Halt) return { status: "broken", detail: mask(messageOf(error)) };
    throw error;
  });
  const notCarried = (result.notCarried ?? []).map((sentence) => `not carried over: ${sentence}`);
  say(["", ...(result.differences ?? []).map((each) => `${each}\n`), ...notCarried, result.detail].join("\n"));
  return result;
}

async function carryOut(name: string, exporting: Exporting): Promise<ExportResult> {
  const { spec, settings } = exporting;
  const { flags } = settings;
  const stored = prepare(exporting);
  const sources = await sourcesOf(name, exporting);
  if (!sources) return { status: "failed", detail: "Nothing was exported, since the journey could not be authored." };
  // A check costs nothing, whatever key is set.
  const judged = flags.check && !flags.judge && !flags.frozen ? { ...flags, judge: "cues" as const } : flags;
  const draft = await draftOf(sources, { ...exporting, settings: { ...settings, flags: judged } });
  if (Array.isArray(draft)) return halted(draft);

  const { runs } = draft;
  const logs = runs.map(({ log }) => log);
  const hasPassed = runs.length === sources.length && runs.every(({ status }) => status === "passed");
  const changes = stored ? differences(stored.runs, draft.pages, hasPassed) : [];
  if (flags.check && changes.length > 0 && !runs.some(({ status }) => status === "broken")) {
    const advice = hasPassed
      ? "Export it again."
      : "If that is meant, mend the journey (cuestep author --heal), and export it again.";
    return {
      status: "changed",
      differences: changes,
      logs,
      detail: `The app has changed since ${shortPath(spec)} was exported. ${advice}`,
    };
  }
  if (!hasPassed) return { ...halted(runs), logs };
  if (flags.check)
    return { status: "unchanged", differences: [], logs, detail: `The pages of ${shortPath(spec)} are unchanged.` };
  const written = await write(draft, stored, sources[0]!.file, exporting);
  return { ...written, notCarried: draft.leftOut, differences: changes, logs };
}

/** Refuses what can be refused before anything runs. Gives what an earlier export stored, unless that is to be replaced. */
function prepare({ spec, settings: { flags } }: Exporting): Stored | undefined {
  const name = shortPath(spec);
  if (!/\.[cm]?ts$/.test(spec))
    throw new UsageError(`-o takes a TypeScript file, such as e2e/add_item.spec.ts, and ${name} is none.`);
  if (flags.judge === "mock") throw new UsageError("The mock judge verifies nothing, so its run cannot be exported.");
  if (flags.refine && !flags.agent)
    requireProgram("claude", "for --refine", "Run `npm install -g @anthropic-ai/claude-code`, or give --agent.");
  const stored = flags.force ? undefined : readStored(spec);
  if (flags.check && (!stored || !existsSync(spec)))
    throw new UsageError(
      `${existsSync(spec) ? shortPath(structureFileOf(spec)) : name} is not there, so there is nothing to compare with. Export first.`,
    );
  if (!stored && !flags.force && existsSync(spec))
    throw new UsageError(`${name} is there already, and no export is stored beside it. Use --force to replace it.`);
  return existsSync(spec) ? stored : undefined;
}

function halted(runs: readonly FinishedRun[]): ExportResult {
  const status = runs.find((run) => run.status !== "passed")?.status ?? "broken";
  const detail = `Only a journey that passes is exported or compared, and this run is ${status}.`;
  return { status: status === "broken" ? "broken" : "failed", detail };
}

async function write(
  draft: Draft,
  stored: Stored | undefined,
  file: string,
  exporting: Exporting,
): Promise<ExportResult> {
  const { spec, settings, say } = exporting;
  const name = shortPath(spec);
  const runDir = runDirOf(draft.runs.at(-1)!);
  const notKept = (text: string, why: string): ExportResult => {
    const aside = path.join(runDir, `${path.basename(spec)}.txt`);
    writeOutput(aside, text);
    return {
      status: "not-kept",
      draft: aside,
      detail: `${name} was not written: ${why}\nThe draft is ${shortPath(aside)}`,
    };
  };
  const proved = (text: string): Promise<Proof> => prove(text, file, draft.app, exporting);
  const old = stored && readText(spec);
  const textOf = (isKeyByKey: boolean): string | undefined =>
    stored ? merged(old!, stored.draft.join("\n"), draft.textOf(isKeyByKey)) : draft.textOf(isKeyByKey);

  let isKeyByKey = stored?.isKeyByKey ?? false;
  let text = textOf(isKeyByKey);
  if (text === undefined)
    return notKept(
      draft.textOf(isKeyByKey),
      "it was edited just where the app has changed. Mend it by hand, or replace it with --force.",
    );
  say("\nRunning the spec with @playwright/test.");
  let proof = await proved(text);
  const slower = textOf(true);
  if (!proof.isGreen && slower !== undefined && slower !== text) {
    say("It is red. Trying it with a key event for each letter that is typed.");
    const second = await proved(slower);
    // If both are red, the one that got further says more.
    if (second.isGreen || second.assertions.length > proof.assertions.length) {
      isKeyByKey = true;
      text = slower;
      proof = second;
    }
  }
  if (!proof.isGreen) return notKept(text, `it is red.\n${proof.output}`);
  if (proof.assertions.length === 0) return notKept(text, "it asserts nothing, since no cue could be carried over.");

  const store = (final: string, isRefined: boolean): void => {
    if (final !== old) writeOutput(spec, final);
    writeStored(spec, {
      version: 1,
      runs: draft.pages,
      draft: draft.textOf(isKeyByKey).split("\n"),
      isKeyByKey,
      isRefined,
    });
  };
  store(text, stored?.isRefined ?? false);
  if (!settings.flags.refine || stored?.isRefined) {
    if (text === old) return { status: "unchanged", spec, detail: `${name} needs no change, and is green.` };
    return { status: "written", spec, detail: `${stored ? "Rewrote what moved in" : "Wrote"} ${name}. It is green.` };
  }

  const base = { text, proof };
  const steady = (key: string): string => (base.text.includes("capture(") ? withoutVolatile(key, []) : key);
  const judge = async (own: string): Promise<string | undefined> =>
    whyBarred(base.text, own) ?? whyRefused(base.proof, await proved(own), steady);
  const { text: refined, refusal, cost } = await refine(text, judge, runDir, exporting);
  if (refined === undefined)
    return {
      status: "not-refined",
      spec,
      cost,
      detail: `The agents' version was refused, and ${name} is the green draft. ${refusal}`,
    };
  store(refined, true);
  return {
    status: "written",
    spec,
    cost,
    detail: `Wrote ${name}, as the agents refined it. It is green, with every assertion.`,
  };
}
