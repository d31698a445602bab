import { rmSync } from "node:fs";
import { clipped } from "../outputs/words.js";
import type { FinishedRun } from "../suite/reporter.js";
import { withoutDots, type Path } from "./moves.js";
import type { Replays } from "./replays.js";
import { runsOf, stepsOf, wordsFor } from "./write/steps.js";

export interface Flow {
  name: string;
  area: string;
  kind: "flow" | "edge-case";
  /** `failed`: its replay did, so it has no step file. `not-tried`: an agent found it in the source. */
  status: "passed" | "failed" | "not-replayed" | "not-tried";
  steps: string[];
  stepfile?: string;
  /** For one that failed: its replay's. */
  log?: string;
}

export const FIRST_AREA = "First screen";

/** The menu, or the control, that a path leaves the first screen by. */
export function areaOf(path: Path): string {
  const away = path.find(
    ({ move, from, to }) =>
      move.kind === "click" &&
      (to?.kind !== from.kind || move.control.isChrome || to.parts.join() !== from.parts.join()),
  );
  const { control } = away?.move ?? {};
  return (control && !control.isItem && withoutDots(control.name)) || FIRST_AREA;
}

/** Those that are not the start of a longer one. A run of that one replays them too. */
export function longest(paths: readonly Path[]): Path[] {
  const passed = new Set(paths.flatMap((path) => path.slice(0, -1)));
  return paths.filter((path) => !passed.has(path.at(-1)!));
}

/** Writes a step file for each path, and keeps those that replay green. */
export async function proveFlows(
  paths: readonly Path[],
  replays: Replays,
  onRun: (run: FinishedRun) => void,
): Promise<Flow[]> {
  const names = new Map<string, number>();
  const drafts = new Map(
    paths.map((path) => {
      const words = nameOf(path);
      const count = names.set(words, (names.get(words) ?? 0) + 1).get(words)!;
      const name = count > 1 ? `${words} (${count})` : words;
      const draft = { file: replays.folder.newFile("flows", fileNameOf(path)), about: name, steps: stepsOf(path) };
      replays.write(draft);
      return [path, draft];
    }),
  );
  const runs = new Map<Path, FinishedRun>();
  const isGreen = (run?: FinishedRun): boolean => run?.status === "passed" && !run.flaky && run.weak === 0;
  const hasPassed = (path: Path): boolean =>
    [...runs].some(([other, run]) => isGreen(run) && other[path.length - 1] === path.at(-1));
  for (let open = [...paths]; open.length > 0 && !replays.isOver;) {
    const batch = longest(open);
    const ran = await replays.run(
      batch.map((path) => drafts.get(path)!.file),
      onRun,
    );
    for (const path of batch) {
      const run = ran.get(drafts.get(path)!.file);
      if (run) runs.set(path, run);
    }
    open = open.filter((path) => !batch.includes(path) && !hasPassed(path));
  }

  return [...drafts].map(([path, draft]): Flow => {
    const { move } = path.at(-1)!;
    const kind = move.kind === "form" && move.variant !== "plausible" ? "edge-case" : "flow";
    const flow = { name: draft.about, area: areaOf(path), kind, steps: runsOf(path).map(wordsFor) } as const;
    if (hasPassed(path)) return { ...flow, status: "passed", stepfile: draft.file };
    rmSync(draft.file);
    if (runs.has(path)) return { ...flow, status: "failed", log: runs.get(path)!.log };
    const file = replays.folder.newFile("drafts", fileNameOf(path));
    replays.write({ ...draft, file });
    return { ...flow, status: "not-replayed", stepfile: file };
  });
}

/** Such as `Preferences: Tick "Word wrap"`. */
function nameOf(path: Path): string {
  const run = runsOf(path).at(-1)!;
  const { kind, title, heading } = run[0]!.from;
  const opener = path.at(-1 - run.length)?.move.control?.name;
  const place = run.length === path.length ? "" : (kind === "dialog" && title) || heading || withoutDots(opener ?? "");
  return clipped(`${place && `${place}: `}${wordsFor(run)}`, 100);
}

function fileNameOf(path: Path): string {
  const { move } = path.at(-1)!;
  const names = path.slice(-2).map((taken) => taken.move.control?.name.split(" ").slice(0, 2).join(" ") ?? "form");
  return [...names, move.kind === "form" ? move.variant : ""].join(" ");
}
