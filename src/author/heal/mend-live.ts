import path from "node:path";
import { Halt, asHalt } from "../../base/halt.js";
import { screenFlagsOf } from "../../desktop/desktop.js";
import type { JourneyApp } from "../../dsl/valid.js";
import { StepHost } from "../../journeys/host/step-host.js";
import type { Story } from "../../outputs/story.js";
import { JourneyRun } from "../../runner/journey-run.js";
import { picturesOf, type Journey } from "../../runner/journey.js";
import type { Run } from "../../runner/run.js";
import { createSession } from "../../session/start.js";
import { plan } from "../../suite/plan.js";
import type { Model } from "../agent/model.js";
import type { Authoring, Result } from "../authoring.js";
import type { AuthorLog } from "../log.js";
import { resultOfError } from "../outcomes.js";
import { withStart } from "../prepare.js";
import { Trail } from "../trail.js";
import { mendFromTree } from "./mend-from-tree.js";
import { mend, type Halted, type Mend } from "./mend.js";

/** A halted step, in its journey. */
export interface HaltedStep extends Pick<Halted, "step" | "cand" | "detail"> {
  file: string;
  journey: Journey;
  index: number;
}

/** Runs the steps before the halted one as any run would, with no model, and then hands the desktop to the model. */
export async function mendLive(
  halted: HaltedStep,
  model: Model,
  authoring: Authoring,
  log: AuthorLog,
): Promise<Mend | Result> {
  const { file, journey, index, step } = halted;
  const earlier = journey.steps.slice(0, index);
  let trail: Trail | undefined;
  try {
    return await withStart(file, journey.app!, authoring, (app) =>
      afterEarlierSteps(halted, app, authoring, log, async ({ session, ctx }) => {
        trail = await Trail.begin(session);
        log.write({ event: "sentence", words: step.goal, by: "model" });
        return mend({ ...halted, earlier, captures: ctx.captured }, trail, { model, log, signal: session.signal });
      }),
    );
  } catch (error) {
    return resultOfError(error, factsOf(halted), log, trail);
  }
}

/** The same with no model, for a target that was renamed or moved. Nothing if that is in doubt. */
export async function mendTargets(
  halted: HaltedStep,
  story: Story,
  authoring: Authoring,
  log: AuthorLog,
): Promise<Mend | Result | undefined> {
  const { file, journey } = halted;
  return withStart(file, journey.app!, authoring, (app) =>
    afterEarlierSteps(halted, app, authoring, log, (run) => mendFromTree(halted, story, run)),
  ).catch((error: unknown) => resultOfError(error, factsOf(halted), log));
}

/** What a bug report says of the step. */
export function factsOf({ file, journey, index, step }: HaltedStep): Parameters<typeof resultOfError>[1] {
  const sentences = journey.steps.slice(0, index + 1).map(({ goal, place }) => ({ words: goal, place }));
  return { title: path.relative(".", file), sentences, expected: step.done };
}

async function afterEarlierSteps<T>(
  { file, journey, index }: HaltedStep,
  app: JourneyApp,
  authoring: Authoring,
  { dir: runDir }: AuthorLog,
  work: (run: Run) => Promise<T>,
): Promise<T> {
  const { judge } = await plan(file, journey, authoring.settings);
  const dir = path.dirname(file);
  const { secrets, flags, interrupts } = authoring;
  const session = await createSession({ app, flags: screenFlagsOf(flags), secrets, dir, signal: authoring.deadline() });
  const hooks = new StepHost((line) => authoring.say(authoring.mask(line)), app.env);
  const { forceQuitSignal } = interrupts;
  // It has no log, since half a journey must not be left among the runs as one that passed.
  const journeyRun = new JourneyRun(journey, {
    session,
    judge,
    hooks,
    dir,
    runDir,
    forceQuitSignal,
    fromStep: 1,
    strict: false,
  });
  try {
    await Promise.all([hooks.load(file), session.pictures.load(picturesOf(journey))]);
    await runUpTo(journeyRun, index);
    session.dismissPopups(undefined);
    return await work(journeyRun.run).catch((error: unknown) => {
      throw session.causeOf(error);
    });
  } finally {
    await journeyRun.tearDown();
    await Promise.all([session.close(), hooks.close()]);
  }
}

/** Starts the app, and runs this many steps. */
async function runUpTo(journeyRun: JourneyRun, count: number): Promise<void> {
  const { session } = journeyRun.run;
  let number = 1;
  try {
    await journeyRun.launch(await journeyRun.setUp());
    for (; number <= count; number++) {
      const { halt } = await journeyRun.step(number);
      if (halt) throw halt;
    }
    await session.forbid([]);
  } catch (error) {
    const { reason, message } = asHalt(session.causeOf(error));
    const detail = `Step ${number} halted on the way there: ${session.secrets.maskOutput(message)}`;
    throw new Halt(reason === "interrupted" ? reason : "setup", detail);
  }
}
