import path from "node:path";
import type { Model } from "../../author/agent/model.js";
import { mend, type Halted, type Mend } from "../../author/heal/mend.js";
import type { AuthorLog } from "../../author/log.js";
import { Trail } from "../../author/trail.js";
import { clock } from "../../clock.js";
import { StepHost } from "../../dsl/host/step-host.js";
import type { Journey, JourneyApp } from "../../dsl/journey.js";
import { Halt } from "../../halt.js";
import { runJourney } from "../../runner/journey.js";
import type { Log } from "../../runner/run.js";
import { createReader } from "../../screen/reader.js";
import { desktopFor } from "../run/desktops.js";
import { plan } from "../run/plan.js";
import type { Authoring, Result } from "./authoring.js";
import { resultOfError } from "./outcomes.js";
import { liveOn, stageOf } from "./stage.js";
import { withStart } from "./start.js";

/** A halted step, in its journey. */
export interface Patient extends Pick<Halted, "step" | "cand" | "detail"> {
  file: string;
  journey: Journey;
  index: number;
}

/** Runs the steps before the halted one as any run would, with no model, and then hands the desktop to the model. */
export async function mendLive(
  patient: Patient,
  model: Model,
  authoring: Authoring,
  log: AuthorLog,
): Promise<Mend | Result> {
  const { file, journey, index, step } = patient;
  const sentences = journey.steps.slice(0, index + 1).map(({ goal, place }) => ({ words: goal, place }));
  const earlier = journey.steps.slice(0, index);
  let trail: Trail | undefined;
  try {
    return await withStart(file, journey.app!, authoring, (app) =>
      afterEarlierSteps(patient, app, authoring, log, async (live, captures, signal) => {
        log.write({ event: "sentence", words: step.goal, by: "model" });
        return mend({ ...patient, earlier, captures }, (trail = live), { model, log, signal });
      }),
    );
  } catch (error) {
    return resultOfError(error, { title: path.relative(".", file), sentences, expected: step.done }, log, trail);
  }
}

async function afterEarlierSteps<T>(
  { file, journey, index }: Patient,
  app: JourneyApp,
  authoring: Authoring,
  { dir: runDir }: AuthorLog,
  work: (trail: Trail, captures: Record<string, string>, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const { judge, pictures } = await plan(file, journey, authoring.settings);
  const [dir, secrets] = [path.dirname(file), authoring.secrets];
  const hooks = new StepHost((line) => authoring.say(authoring.mask(line)), app.env);
  const reader = createReader({ lang: app.lang, from: [dir] });
  const desktop = desktopFor({ size: authoring.flags.size }, { app, seedHome: app.home, onAppOutput: () => {} });
  const signal = AbortSignal.any([authoring.deadline(), desktop.signal]);
  const captures: Record<string, string> = {};
  let outcome: Promise<T> | undefined;
  let halt: Halt | undefined;
  // Half a journey must not be left among the runs as one that passed.
  const log: Log = {
    runDir,
    write(event) {
      if (event.event === "verify") Object.assign(captures, event.captured);
      if (event.event === "halt")
        halt = new Halt(
          event.reason === "interrupted" ? event.reason : "setup",
          `Step ${event.step} halted on the way there: ${event.detail}`,
        );
    },
    shoot: () => Promise.resolve(""),
    picture: () => Promise.resolve(""),
  };
  const parts = { desktop, reader, secrets, pictures, signal };
  const afterSteps = async (): Promise<void> => {
    outcome = Trail.begin(liveOn(stageOf({ ...parts, startMs: app.startMs })))
      .then((trail) => work(trail, captures, signal))
      .catch((error: unknown) => {
        throw signal.aborted ? signal.reason : error;
      });
    await outcome.catch(() => undefined);
  };
  try {
    await hooks.load(file);
    const run = {
      ...parts,
      judge,
      clock,
      log,
      hooks,
      dir,
      afterSteps,
      impatience: authoring.interrupts.second,
      fromStep: 1,
      strict: false,
    };
    await runJourney({ stepfile: file }, { ...journey, steps: journey.steps.slice(0, index) }, run);
  } finally {
    await Promise.all([hooks.close(), reader.close()]);
  }
  if (!outcome) throw halt!;
  return outcome;
}
