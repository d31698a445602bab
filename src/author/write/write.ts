import { statSync } from "node:fs";
import path from "node:path";
import { UsageError } from "../../base/errors.js";
import { shortPath } from "../../base/paths.js";
import { oneLine } from "../../base/text.js";
import { screenFlagsOf } from "../../desktop/desktop.js";
import { mapStrings } from "../../dsl/captures.js";
import type { NeverCue } from "../../dsl/cues.js";
import { typedIn } from "../../dsl/parts.js";
import { canStart } from "../../dsl/valid.js";
import { findLanguages } from "../../evidence/ocr/recognition/languages.js";
import { discover, isScript, type Found } from "../../journeys/discover.js";
import { StepHost } from "../../journeys/host/step-host.js";
import { isPlain, type LoadedSentence, type Scenario } from "../../journeys/scenario.js";
import { nameOf, scenariosAt } from "../../journeys/scenarios.js";
import { picturesOf } from "../../runner/journey.js";
import { redactorOf } from "../../secrets/redactor.js";
import type { Secrets } from "../../secrets/secrets.js";
import { namesIn } from "../../secrets/template.js";
import { withSession } from "../../session/start.js";
import type { Authoring, Result } from "../authoring.js";
import type { AuthorLog } from "../log.js";
import { keepIfPassed, resultOfCheck, resultOfError, warningsIn } from "../outcomes.js";
import { withStart } from "../prepare.js";
import { byName } from "../secret-names.js";
import { Trail } from "../trail.js";
import { Walk } from "../walk.js";
import { slug } from "./describe.js";
import { draftSteps, type SentenceResult } from "./draft.js";
import { stepFileOf } from "./step-file.js";

interface ScenarioTask {
  journey: string;
  scenario: Scenario;
  output: string;
  secrets: Secrets;
}

/** Writes a step file for each scenario of a journey. All that can be refused is refused before the first begins. */
export async function write(name: string, authoring: Authoring): Promise<void> {
  const { found, all } = await loadScenarios(name, authoring);
  const tasks = scenariosAt(found, all).map((written, _, chosen): ScenarioTask => {
    const scenario = { ...written, said: written.said.map((said) => withNames(said, authoring.secrets.values)) };
    if (scenario.faults.length > 0) throw new UsageError(["Nothing was authored:", ...scenario.faults].join("\n  "));
    if (!scenario.app || !canStart(scenario.app))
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
  const free = tasks.flatMap(({ scenario }) => scenario.said).find(({ steps }) => !steps);
  if (free) await authoring.needModel(`The sentence at ${found.name}:${free.place.line} is not in the vocabulary.`);

  for (const task of tasks) {
    authoring.say(`Authoring ${oneLine(authoring.mask(nameOf(found.name, task.scenario)))}`);
    const log = authoring.openLog("author", task.journey);
    const result = await authorOne(task, authoring, log);
    authoring.conclude(result, log);
    if (authoring.interrupts.signal.aborted || ["tokens", "key-refused", "model-error"].includes(result.reason ?? ""))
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

async function authorOne(task: ScenarioTask, authoring: Authoring, log: AuthorLog): Promise<Result> {
  const { journey, scenario, output } = task;
  const results = await walk(task, authoring, log);
  if (!Array.isArray(results)) return results;
  const steps = draftSteps(results);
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
    never: never.map(({ written }) => written as NeverCue),
    steps,
  });
  const runs = await authoring.replay(output, text, log);
  const halt = runs[0]?.halt;
  if (halt?.reason !== "check")
    return { ...keepIfPassed(output, text, runs, log), warnings: [...warnings, ...warningsIn(runs)] };
  const checked = results.find(({ check }) => check === steps[halt.step - 1]!.check)!;
  return resultOfCheck(runs[0]!, factsOf(scenario, scenario.said.indexOf(checked.said as LoadedSentence)), log);
}

async function walk(
  { journey, scenario, secrets }: ScenarioTask,
  authoring: Authoring,
  log: AuthorLog,
): Promise<SentenceResult[] | Result> {
  const { model, flags } = authoring;
  const deadline = authoring.deadline();
  let trail: Trail | undefined;
  let way: Walk | undefined;
  try {
    return await withStart(journey, scenario.app!, authoring, (app) =>
      withSession(
        { app, flags: screenFlagsOf(flags), secrets, dir: path.dirname(journey), signal: deadline },
        async (session) => {
          const known = scenario.said.flatMap(({ steps = [] }) => steps);
          await session.pictures.load(picturesOf({ steps: known, popups: [] }));
          trail = await Trail.begin(session);
          way = new Walk(scenario.said, trail, log, model && { model, log, signal: session.signal }, scenario.never);
          return way.through();
        },
      ),
    );
  } catch (error) {
    return resultOfError(error, factsOf(scenario, way?.at ?? 0), log, trail);
  }
}

function factsOf({ title, said }: Scenario, at: number): Parameters<typeof resultOfError>[1] {
  return { title, sentences: said.slice(0, at + 1), expected: said[at]!.words };
}

/** A secret's value that the tester wrote out goes to the model, and into the step file, by its name. */
function withNames(said: LoadedSentence, secrets: ReadonlyMap<string, string>): LoadedSentence {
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
