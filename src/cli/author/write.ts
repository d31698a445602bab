import { statSync } from "node:fs";
import path from "node:path";
import type { AuthorLog } from "../../author/log.js";
import { byName } from "../../author/secret-names.js";
import { Trail } from "../../author/trail.js";
import { Walk } from "../../author/walk.js";
import { slug } from "../../author/write/describe.js";
import { draftSteps, type Told } from "../../author/write/draft.js";
import { stepFileOf } from "../../author/write/step-file.js";
import { mapStrings } from "../../dsl/captures.js";
import { StepHost } from "../../dsl/host/step-host.js";
import { typedIn } from "../../dsl/parts.js";
import { isPlain, type Said, type Scenario } from "../../dsl/scenario.js";
import { UsageError } from "../../errors.js";
import { oneLine, shortPath } from "../../outputs/terminal/style.js";
import { findLanguages } from "../../screen/ocr/languages.js";
import { redactorOf } from "../../secrets/redactor.js";
import type { Secrets } from "../../secrets/secrets.js";
import { namesIn } from "../../secrets/template.js";
import { discover, isScript, type Found } from "../../suite/discover.js";
import { nameOf, scenariosAt } from "../../suite/scenarios.js";
import { LiveApp } from "../live-app.js";
import type { Authoring, Result } from "./authoring.js";
import { keepIfPassed, resultOfCheck, resultOfError, warningsIn } from "./outcomes.js";
import { withStart } from "./start.js";

interface Job {
  journey: string;
  scenario: Scenario;
  output: string;
  secrets: Secrets;
}

/** Writes a step file for each scenario of a journey. All that can be refused is refused before the first begins. */
export async function write(name: string, authoring: Authoring): Promise<void> {
  const { found, all } = await loadScenarios(name, authoring);
  const jobs = scenariosAt(found, all).map((written, _, chosen): Job => {
    const scenario = { ...written, said: written.said.map((said) => withNames(said, authoring.secrets.values)) };
    if (scenario.faults.length > 0) throw new UsageError(["Nothing was authored:", ...scenario.faults].join("\n  "));
    if (!scenario.app?.command)
      throw new UsageError(
        `${nameOf(found.name, scenario)} starts no app. Begin it with: I start "./my-app" with the window "My App"`,
      );
    if (scenario.app.lang) findLanguages(scenario.app.lang, [path.dirname(found.file)]);
    const output = outputOf(found.file, written, all, chosen.length > 1, authoring.flags.output);
    authoring.refuseToReplace(output);
    const typed = scenario.said.flatMap(({ steps, words }) =>
      steps ? typedIn(steps.flatMap(({ cands }) => cands.flatMap(({ actions }) => actions))) : [words],
    );
    return { journey: found.file, scenario, output, secrets: redactorOf(authoring.sources, typed.flatMap(namesIn)) };
  });
  const free = jobs.flatMap(({ scenario }) => scenario.said).find(({ steps }) => !steps);
  if (free) await authoring.needModel(`The sentence at ${found.name}:${free.place.line} is not in the vocabulary.`);

  for (const job of jobs) {
    authoring.say(`Authoring ${oneLine(authoring.mask(nameOf(found.name, job.scenario)))}`);
    const log = authoring.openLog("author", job.journey);
    const result = await authorOne(job, authoring, log);
    authoring.conclude(result, log);
    if (authoring.interrupts.first.aborted || ["tokens", "key-refused", "model-error"].includes(result.reason ?? ""))
      return;
  }
}

export async function loadScenarios(
  name: string,
  { say, mask }: Authoring,
): Promise<{ found: Found; all: Scenario[] }> {
  const [found, another] = discover([name], say);
  if (!found || another || !isPlain(found.file))
    throw new UsageError(`author takes one .feature or .md file, and ${name} is not one.`);
  const host = new StepHost((line) => say(mask(line)));
  return { found, all: (await host.loadPlain(found.file).finally(() => host.close())) as Scenario[] };
}

async function authorOne(job: Job, authoring: Authoring, log: AuthorLog): Promise<Result> {
  const { journey, scenario, output } = job;
  const told = await walk(job, authoring, log);
  if (!Array.isArray(told)) return told;
  const steps = draftSteps(told);
  if (steps.length === 0)
    return { status: "not-kept", detail: "Nothing was written: no sentence did or expected anything." };
  const { app, tags, never, digest, line, title } = scenario;
  const about = `Authored from ${path.relative(path.dirname(output), journey)}:${line}${title && `, "${title}"`}.`;
  const { text, warnings } = stepFileOf({
    file: output,
    from: path.dirname(journey),
    about,
    digest,
    app,
    tags,
    never,
    steps,
  });
  const runs = await authoring.replay(output, text, log);
  const halt = runs[0]?.halt;
  if (halt?.reason !== "check")
    return { ...keepIfPassed(output, text, runs, log), warnings: [...warnings, ...warningsIn(runs)] };
  const checked = told.find(({ check }) => check === steps[halt.step - 1]!.check)!;
  return resultOfCheck(runs[0]!, factsOf(scenario, scenario.said.indexOf(checked.said as Said)), log);
}

async function walk(
  { journey, scenario, secrets }: Job,
  authoring: Authoring,
  log: AuthorLog,
): Promise<Told[] | Result> {
  const { model, flags } = authoring;
  const deadline = authoring.deadline();
  let trail: Trail | undefined;
  let way: Walk | undefined;
  try {
    return await withStart(journey, scenario.app!, authoring, async (app) => {
      const live = await LiveApp.start({
        app,
        flags: { size: flags.size },
        secrets,
        dir: path.dirname(journey),
        signal: deadline,
      });
      const signal = AbortSignal.any([deadline, live.desktop.signal]);
      try {
        trail = await Trail.begin(live);
        way = new Walk(scenario.said, trail, log, model && { model, log, signal }, scenario.never);
        return await way.through();
      } catch (error) {
        throw signal.aborted ? signal.reason : error;
      } finally {
        await live.close();
      }
    });
  } catch (error) {
    return resultOfError(error, factsOf(scenario, way?.at ?? 0), log, trail);
  }
}

function factsOf({ title, said }: Scenario, at: number): Parameters<typeof resultOfError>[1] {
  return { title, sentences: said.slice(0, at + 1), expected: said[at]!.words };
}

/** A secret's value that the tester wrote out goes to the model, and into the step file, by its name. */
function withNames(said: Said, secrets: ReadonlyMap<string, string>): Said {
  const isTyped = (parent?: object): boolean => parent !== undefined && "type" in parent && "text" in parent;
  const steps = mapStrings(said.steps, (text, parent) => (isTyped(parent) ? byName(text, secrets) : text));
  const isKept = said.steps !== undefined && JSON.stringify(steps) === JSON.stringify(said.steps);
  return isKept || said.claims.onlyLooks ? said : { ...said, steps, words: byName(said.words, secrets) };
}

function outputOf(journey: string, scenario: Scenario, all: Scenario[], isOneOfMany: boolean, asked?: string): string {
  const isFolder =
    asked !== undefined && (!isScript(asked) || statSync(asked, { throwIfNoEntry: false })?.isDirectory());
  if (
    asked !== undefined &&
    isFolder &&
    path.extname(asked) &&
    !statSync(asked, { throwIfNoEntry: false })?.isDirectory()
  )
    throw new UsageError(`-o takes a .ts file or a folder, and ${asked} is neither.`);
  if (asked !== undefined && !isFolder) {
    if (!isOneOfMany) return path.resolve(asked);
    throw new UsageError(`${shortPath(journey)} has several scenarios. Give -o a folder, or name one as FILE:LINE.`);
  }
  const stem = slug(scenario.title, "_");
  const isShared = stem === "" || all.some((other) => other !== scenario && slug(other.title, "_") === stem);
  const parts = [path.parse(journey).name, ...(all.length > 1 ? [stem, isShared && scenario.line] : [])];
  return path.resolve(asked ?? path.dirname(journey), `${parts.filter(Boolean).join("_")}.ts`);
}
