import { existsSync } from "node:fs";
import path from "node:path";
import { UsageError } from "../base/errors.js";
import { realPath, shortPath } from "../base/paths.js";
import { shellLine } from "../base/text.js";
import { cluesIn } from "../outputs/prompt/clues.js";
import { differenceFromPassing } from "../outputs/prompt/difference.js";
import { promptFor, type Findings } from "../outputs/prompt/prompt.js";
import { artefact, fromCwd, runDirOf, type Story } from "../outputs/story.js";
import { isRed } from "../outputs/summary.js";
import { repositoryOf } from "../process/git.js";
import { tail } from "../process/tail.js";
import { programWords } from "../suite/rerun.js";
import { searchSource } from "./source-search.js";

const STDERR_BYTES = 8192;

/** The fix prompt for a run that did not pass. `source` is the app's source folder. */
export async function makePrompt(
  logged: Story,
  options: { source?: string } & Pick<Findings, "cycle"> = {},
): Promise<string> {
  if (!isRed(logged))
    throw new UsageError(
      `The run in ${shortPath(logged.log)} is ${logged.status}: nothing halted, so there is nothing to fix.`,
    );
  const story = onThisMachine(logged);
  const stderrFile = artefact(story, `${path.basename(runDirOf(story))}/app.stderr.log`);
  const stderr =
    (stderrFile && tail(stderrFile, STDERR_BYTES)) || (story.halt?.detail.split(" Its last stderr:\n")[1] ?? "");
  const difference = differenceFromPassing(story);
  const { command, cwd = "." } = story.start ?? {};
  const program = programOf(command);
  const root = realPath(options.source ?? (await repositoryOf(appFolders(command, story.stepfile, cwd))) ?? cwd);
  const leaveOut = [runDirOf(story), story.stepfile, ...story.steps.flatMap(({ place }) => place?.file ?? [])];
  const clues = story.status === "failed" ? cluesIn(story, stderr, difference) : [];
  const found = await searchSource(
    { root, program: program && realPath(program), leaveOut: leaveOut.map(realPath) },
    clues,
  );
  const { cycle } = options;
  return promptFor(story, { stderr, difference, ...found, rerun: rerunCommand(story, Boolean(cycle)), cycle });
}

/** Where to look for the app's repository: at its program, then at the journey, then where the run was started. */
export function appFolders(command: readonly string[] | undefined, stepfile: string, cwd: string): string[] {
  const files = [programOf(command), stepfile].flatMap((file) => (file ? [path.dirname(file)] : []));
  return [...files, cwd].filter(existsSync);
}

/** A program from a package, such as Electron, is not the app's own. */
function programOf([program]: readonly string[] = []): string | undefined {
  return program?.includes("/") && !program.includes("/node_modules/") ? program : undefined;
}

/** A log from CI names a checkout that is not here. The working folder stands in for it. */
function onThisMachine(story: Story): Story {
  const { start } = story;
  if (!start || (start.cwd && existsSync(start.cwd))) return story;
  const moved = (file: string): string => path.resolve(fromCwd(story, file));
  return {
    ...story,
    stepfile: moved(story.stepfile),
    start: {
      ...start,
      cwd: process.cwd(),
      rerun: start.rerun && moved(start.rerun),
      command: start.command?.map((word) => (path.isAbsolute(word) ? moved(word) : word)),
    },
    steps: story.steps.map((step) => ({
      ...step,
      place: step.place && { ...step.place, file: moved(step.place.file) },
    })),
  };
}

/** In a cycle it leaves out `--lock`, since an agent must not change a lockfile. */
export function rerunCommand(story: Story, inCycle: boolean): string {
  const { cwd = process.cwd(), rerun = story.stepfile, box } = story.start ?? {};
  const flags = (story.start?.flags ?? []).filter((flag) => !inCycle || flag !== "--lock");
  const isHere = realPath(cwd) === realPath(".");
  const program = programWords().map((word) => (isHere || !word.endsWith(".ts") ? word : path.resolve(word)));
  const run = shellLine([...program, ...(box ? ["box"] : []), "run", fromCwd(story, rerun), ...flags]);
  return isHere ? run : `${shellLine(["cd", cwd])} && ${run}`;
}
