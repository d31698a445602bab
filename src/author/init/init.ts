import { existsSync, lstatSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { UsageError, messageOf } from "../../base/errors.js";
import { Halt } from "../../base/halt.js";
import { packaged } from "../../base/paths.js";
import { readText } from "../../base/read-text.js";
import { plain, shellLine } from "../../base/text.js";
import { makeFolders } from "../../base/write-output.js";
import type { Cue } from "../../dsl/cues.js";
import type { JourneyApp } from "../../dsl/valid.js";
import { redactorOf } from "../../secrets/redactor.js";
import { programWords } from "../../suite/rerun.js";
import type { RunFlags } from "../../suite/settings.js";
import { appOf, type AppFlags } from "../command.js";
import { slug } from "../write/describe.js";
import { stepFileOf } from "../write/step-file.js";
import { FIRST_SCREEN_MS, firstScreen } from "./first-screen.js";

export interface InitFlags extends Pick<RunFlags, "size" | "secretsDir">, AppFlags {
  json?: boolean;
}

const VENDOR_IT = "Put the file from `npm pack` in this project, install that, and commit it.";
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
  const app = appOf("init", words, flags);
  const stepfile = path.join("steps", `${app.url ? "site_opens" : nameOf(app.command!)}.ts`);
  const files: Record<string, string> = {
    [stepfile]: "",
    "steps/tsconfig.json": tsconfig(),
    ".github/workflows/journeys.yml": workflowFor(app),
    ".claude/skills/cuestep/SKILL.md": readFileSync(packaged("assets/skill.md"), "utf8"),
    "runs/.gitignore": "*\n",
  };
  if (!isTaken(stepfile)) {
    say("Starting the app twice, to find text that is always on its first screen.");
    const look = async (each: JourneyApp): Promise<{ app: JourneyApp; cues: Cue[] }> => {
      const { window, cues } = await firstScreen({ app: each, flags, secrets, dir: process.cwd(), signal });
      return { app: { ...each, window }, cues };
    };
    const { app: found, cues } = await look(app.url ? app : atHome(app))
      .catch((error: unknown) => {
        const needsItsFolder = error instanceof UsageError || (error instanceof Halt && error.reason === "app-exited");
        if (app.url || !needsItsFolder) throw error;
        say("That did not work in an empty home folder. Trying this folder.");
        return look(app);
      })
      .catch((error: unknown) => {
        throw error instanceof Halt ? new Error(`Nothing was written. ${secrets.maskOutput(error.message)}`) : error;
      });
    const step = {
      goal: app.url ? "Open the app." : "Start the app.",
      said: [],
      expected: [],
      actions: [],
      when: [],
      cues,
      settleMs: FIRST_SCREEN_MS,
    };
    const about =
      'Add steps, such as Step({ goal: "Open a form.", actions: [click({ role: "button", name: "New" })], cues: ["Name"] }).';
    files[stepfile] = stepFileOf({
      file: path.resolve(stepfile),
      from: process.cwd(),
      about,
      app: found,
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
  const source = sourceOutOfReach();
  if (source) say(`warning: CI cannot fetch cuestep from ${source}. ${VENDOR_IT}`);
  if (written.includes(".github/workflows/journeys.yml"))
    say("Put your app's build in the workflow, where its comment says.");
  if (flags.json) process.stdout.write(`${JSON.stringify({ stepfile, written, kept })}\n`);
}

function workflowFor({ url }: JourneyApp): string {
  const text = readFileSync(packaged("ci/github-actions.yml"), "utf8").replace(/^# Copy to .*\n/, "");
  // GitHub's runners have Chrome, and a web journey needs no desktop.
  return url ? text.replace(/^.* apt-get install .*\n/m, "") : text;
}

/** The app, started in its own home, so that it saves nothing among the journeys. */
function atHome(app: JourneyApp): JourneyApp {
  const [program, ...args] = app.command!;
  const isFile = (word: string): boolean => /[./]/.test(word) && existsSync(word);
  return { ...app, cwd: "~", command: [program!, ...args.map((word) => (isFile(word) ? path.resolve(word) : word))] };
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

/** Where package.json takes cuestep from, if that is on this machine and outside the project. */
export function sourceOutOfReach(folder = "."): string | undefined {
  const manifest = path.join(folder, "package.json");
  const source = existsSync(manifest) ? /"cuestep"\s*:\s*"([^"]*)"/.exec(readText(manifest))?.[1] : undefined;
  return source && /^(git\+file:|(file:)?(\.\.\/|\/|~))/.test(source) ? source : undefined;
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
