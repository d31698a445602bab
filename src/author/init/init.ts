import { existsSync, lstatSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { UsageError, messageOf } from "../../base/errors.js";
import { Halt } from "../../base/halt.js";
import { packaged } from "../../base/paths.js";
import { plain, shellLine } from "../../base/text.js";
import { makeFolders } from "../../base/write-output.js";
import type { JourneyApp } from "../../dsl/valid.js";
import { splitCommand } from "../../journeys/plain/command-line.js";
import { validate } from "../../journeys/validate.js";
import { redactorOf } from "../../secrets/redactor.js";
import { programWords } from "../../suite/rerun.js";
import type { RunFlags } from "../../suite/settings.js";
import { slug } from "../write/describe.js";
import { stepFileOf } from "../write/step-file.js";
import { FIRST_SCREEN_MS, firstScreen } from "./first-screen.js";

export interface InitFlags extends Pick<RunFlags, "size" | "secretsDir"> {
  json?: boolean;
  window?: string;
  lang?: string;
}

const INTERPRETER = /^(python[\d.]*|node|npx|npm|java|ruby|perl|wish|sh|bash|env|dotnet|electron|cargo)$/;

/** Writes a project's first files. One that exists is left as it is. */
export async function init(
  words: string[],
  flags: InitFlags,
  variables: ReadonlyMap<string, string>,
  signal: AbortSignal,
): Promise<void> {
  const secrets = redactorOf({ dir: flags.secretsDir, variables });
  const say = (text: string): void => void process.stderr.write(`${plain(text)}\n`);
  const app = appOf(words, flags);
  const stepfile = path.join("steps", `${nameOf(app.command!)}.ts`);
  const files: Record<string, string> = {
    [stepfile]: "",
    "steps/tsconfig.json": tsconfig(),
    ".github/workflows/journeys.yml": readFileSync(packaged("ci/github-actions.yml"), "utf8").replace(
      /^# Copy to .*\n/,
      "",
    ),
    ".claude/skills/cuestep/SKILL.md": readFileSync(packaged("assets/skill.md"), "utf8"),
    "runs/.gitignore": "*\n",
  };
  if (!isTaken(stepfile)) {
    say("Starting the app twice, to find text that is always on its first screen.");
    const { window, cues } = await firstScreen({ app, flags, secrets, dir: process.cwd(), signal }).catch(
      (error: unknown) => {
        throw error instanceof Halt ? new Error(`Nothing was written. ${secrets.maskOutput(error.message)}`) : error;
      },
    );
    const step = {
      goal: "Start the app.",
      said: [],
      expected: [],
      actions: [],
      when: [],
      cues,
      settleMs: FIRST_SCREEN_MS,
    };
    const about =
      'Add steps with a candidate each, such as Cand({ id: "new", does: "Open a form", actions: [press("ctrl+n")] }).';
    files[stepfile] = stepFileOf({
      file: path.resolve(stepfile),
      from: process.cwd(),
      about,
      app: { ...app, window },
      tags: [],
      steps: [step],
    }).text;
  }

  const written: string[] = [];
  const kept: string[] = [];
  for (const [file, text] of Object.entries(files)) {
    const isNew = writeNew(file, text);
    (isNew ? written : kept).push(file);
    say(isNew ? `Wrote ${file}` : `Kept  ${file}, which was there`);
  }
  say(`\nRun it: ${shellLine([...programWords(), "run", stepfile])}`);
  if (!isInstalledHere()) say("For the workflow, add cuestep to this project's package.json.");
  if (written.includes(".github/workflows/journeys.yml"))
    say("Put your app's build in the workflow, where its comment says.");
  if (flags.json) process.stdout.write(`${JSON.stringify({ stepfile, written, kept })}\n`);
}

function appOf(words: string[], { window, lang }: InitFlags): JourneyApp {
  if (words[0]!.startsWith("-")) throw new UsageError(`init has no option ${words[0]}.`);
  let given: ReturnType<typeof splitCommand>;
  try {
    given = splitCommand(words.length === 1 && !existsSync(words[0]!) ? words[0]! : shellLine(words));
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
  const STEPS = [{ goal: "Start.", done: "Started.", cands: [] }];
  return validate(path.resolve("journey.ts"), { APP: { ...given, window: window ?? /^/, lang }, STEPS }).app!;
}

function nameOf(command: readonly string[]): string {
  const own = command.find((word) => !word.startsWith("-") && !INTERPRETER.test(path.basename(word)));
  return `${slug(path.parse(own ?? "").name, "_") || "app"}_starts`;
}

function isInstalledHere(): boolean {
  try {
    return Boolean(createRequire(path.resolve("steps/index.js")).resolve("cuestep/package.json"));
  } catch {
    return false;
  }
}

function tsconfig(): string {
  // Until cuestep is installed in the project, an editor takes the types from this copy.
  const paths = isInstalledHere() ? undefined : { cuestep: [path.relative("steps", packaged("dist/index.d.ts"))] };
  const compilerOptions = {
    target: "es2022",
    module: "preserve",
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    allowImportingTsExtensions: true,
    paths,
  };
  return `${JSON.stringify({ compilerOptions, include: ["."] }, null, 2)}\n`;
}

function isTaken(file: string): boolean {
  try {
    return Boolean(lstatSync(file));
  } catch {
    return false;
  }
}

function writeNew(file: string, text: string): boolean {
  if (isTaken(file)) return false;
  try {
    makeFolders(path.dirname(path.resolve(file)));
    writeFileSync(file, text, { flag: "wx" });
    return true;
  } catch (error) {
    throw new UsageError(`Cannot write ${file}: ${messageOf(error)}`);
  }
}
