import { rmSync } from "node:fs";
import { EXCEPTION, PAGE_CRASH } from "../base/halt.js";
import { writeOutput } from "../base/write-output.js";
import { beforeAndAfter } from "../outputs/report/before-after.js";
import { readStory } from "../outputs/story.js";
import type { FinishedRun } from "../suite/reporter.js";
import type { SeenFault } from "./atlas.js";
import { FAULT_KINDS, GRAVE, headlineOf, type FaultKind } from "./faults/fault.js";
import { canBeMade, type Path } from "./moves.js";
import type { Replays } from "./replays.js";
import { runsOf, stepsTo, wordsFor } from "./write/steps.js";

/** Replays that one finding may take to cut its path. */
const MOST_CUTS = 8;

export interface Finding {
  kind: FaultKind;
  detail: string;
  /** `not-reproduced`: it did not come back on a fresh desktop. `not-replayed`: the time was up. */
  status: "confirmed" | "not-reproduced" | "not-replayed";
  steps: string[];
  stepfile?: string;
  /** Of the replay, for `prompt`. */
  log?: string;
  gif?: string;
}

/** Replays each fault, the worst first, and then cuts the paths of those that came back. */
export class Findings {
  readonly #all: { fault: SeenFault; path: Path; file: string; run?: FinishedRun; isTried?: boolean }[];

  constructor(
    faults: Iterable<SeenFault>,
    private readonly replays: Replays,
  ) {
    const rankOf = ({ kind }: SeenFault): number => FAULT_KINDS.indexOf(kind);
    this.#all = [...faults]
      .sort((a, b) => rankOf(a) - rankOf(b))
      .map((fault) => ({ fault, path: fault.path, file: replays.folder.newFile("findings", nameOf(fault)) }));
  }

  async confirm(): Promise<void> {
    for (const { fault, path, file } of this.#all) this.#write(fault, path, file);
    const runs = await this.replays.run(this.#all.map(({ file }) => file));
    for (const each of this.#all) {
      const { fault, file } = each;
      const run = runs.get(file);
      each.isTried = run !== undefined;
      if (run && shows(run, fault.kind)) each.run = run;
    }
    for (const each of this.#all.filter(({ run, isTried, fault }) => isTried && !run && GRAVE.includes(fault.kind))) {
      const { history, path } = each.fault;
      if (history.length > path.length && !(await this.#takeIfItShows(each, history)))
        each.isTried = !this.replays.isOver;
    }
  }

  /** `msKept` of the time is left for other replays. */
  async shorten(kinds: readonly FaultKind[], msKept = 0): Promise<void> {
    for (const each of this.#all.filter(({ run, fault }) => run && kinds.includes(fault.kind))) {
      const failed = new Set<string>();
      for (let cuts = 0; cuts < MOST_CUTS && this.replays.msLeft > msKept; cuts++) {
        const idOf = (path: Path): string => path.map(({ move }) => move.key).join("\n");
        const shorter = shorterPaths(each.path, each.fault).find((path) => !failed.has(idOf(path)));
        if (!shorter) break;
        if (!(await this.#takeIfItShows(each, shorter))) failed.add(idOf(shorter));
      }
    }
  }

  /** Leaves each one's step file as it should stay. */
  async finish(): Promise<Finding[]> {
    const findings: Finding[] = [];
    for (const { fault, path, file, run, isTried } of this.#all) {
      const finding = {
        kind: fault.kind,
        detail: run && fault.kind === "crash" ? run.halt!.detail : fault.detail,
        steps: runsOf(path).map(wordsFor),
      };
      if (!run && isTried) {
        rmSync(file, { force: true });
        findings.push({ ...finding, status: "not-reproduced" });
        continue;
      }
      this.#write(fault, path, file);
      const picture = run && (await beforeAndAfter(readStory(run.log)));
      const gif = picture && file.replace(/ts$/, "gif");
      if (gif) writeOutput(gif, picture);
      findings.push({ ...finding, status: run ? "confirmed" : "not-replayed", stepfile: file, log: run?.log, gif });
    }
    return findings;
  }

  async #takeIfItShows(
    each: { fault: SeenFault; path: Path; file: string; run?: FinishedRun },
    path: Path,
  ): Promise<boolean> {
    this.#write(each.fault, path, each.file);
    const run = (await this.replays.run([each.file])).get(each.file);
    if (!run || !shows(run, each.fault.kind)) return false;
    Object.assign(each, { path, run });
    return true;
  }

  #write(fault: SeenFault, path: Path, file: string): void {
    const about = `It halts while this is so. ${headlineOf(fault.detail)}`;
    this.replays.write({ file, about, steps: stepsTo(fault, path), failsOnException: fault.kind === "exception" });
  }
}

function nameOf({ kind, path }: SeenFault): string {
  const last = path.at(-1)?.move;
  return `${kind} ${last?.control?.name ?? (last ? "" : "start")} ${last?.kind === "form" ? last.variant : ""}`;
}

/** Whether a run halted for this kind of fault, and not on the way to it. */
function shows({ halt, start }: FinishedRun, kind: FaultKind): boolean {
  if (!halt) return false;
  if (kind === "exception") return halt.detail.startsWith(EXCEPTION) && (halt.step === start?.steps || halt.step === 1);
  if (halt.step !== start?.steps) return false;
  if (kind === "crash") return halt.reason === "app-exited" || halt.detail.endsWith(PAGE_CRASH);
  return halt.reason === "postcondition" && /responding/.test(halt.detail) === (kind === "hang");
}

/** The path with one stretch left out, the longest first. The move after it must be there on the screen before it. */
function shorterPaths(path: Path, { cue }: SeenFault): Path[] {
  const paths: Path[] = [];
  for (let length = path.length - 1; length > 0; length--) {
    for (let start = 0; start + length < path.length; start++) {
      const next = path[start + length]!;
      const { from } = path[start]!;
      if (from.kind === next.from.kind && canBeMade(next.move, from) && (cue || next.move.kind !== "leave"))
        paths.push([...path.slice(0, start), ...path.slice(start + length)]);
    }
  }
  return paths;
}
