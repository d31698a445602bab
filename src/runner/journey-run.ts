import { within } from "../base/clock.js";
import type { Halt } from "../base/halt.js";
import type { Context } from "../dsl/steps.js";
import type { Hooks } from "../dsl/valid.js";
import { SETUP_LIMIT_MS, TEARDOWN_LIMIT_MS, runHook } from "./hooks.js";
import type { Journey } from "./journey.js";
import { JourneyPopups } from "./popups.js";
import type { Run } from "./run.js";
import { runStep, type StepResult } from "./step.js";

/** TEARDOWN is owed even if its home cannot be fetched, and has a time limit of its own. */
const FETCH_LIMIT_MS = 10_000;

export interface JourneyParts extends Pick<Run, "session" | "judge" | "log" | "follower" | "fromStep" | "strict"> {
  hooks: Hooks;
  /** The step file's folder, and the one for the run's files. */
  dir: string;
  runDir: string;
  /** Aborts when the user will not wait for TEARDOWN either. */
  forceQuitSignal: AbortSignal;
}

/** A journey on its session, one part at a time: its start, each step, and its TEARDOWN. */
export class JourneyRun {
  readonly run: Run;
  /** What SETUP and TEARDOWN are given, once the desktop is open. */
  #hookContext?: Context;

  constructor(
    private readonly journey: Journey,
    private readonly parts: JourneyParts,
  ) {
    const { session, judge, log, follower, hooks, dir, runDir, fromStep, strict } = parts;
    this.run = {
      ...{ session, judge, log, follower, fromStep, strict },
      ctx: { home: "", runDir, dir, env: {}, captured: {} },
      popups: new JourneyPopups(journey.popups, session, log, follower),
      never: judge.blind ? [] : journey.never,
      failsOnException: journey.failsOnException && !judge.blind,
      async check(step, ctx) {
        await session.homes!.fetch?.("app");
        return hooks.check(step, ctx);
      },
    };
  }

  /** Opens the desktop, and runs SETUP. Gives the variables that SETUP set. */
  async setUp(): Promise<Record<string, string>> {
    const { session, ctx, popups } = this.run;
    const homes = await session.open();
    session.dismissPopups(popups);
    ctx.home = homes.app;
    Object.assign(ctx.env, session.addresses);
    this.#hookContext = { ...ctx, home: homes.own };
    return runHook("SETUP", this.parts.hooks.setup(this.#hookContext), SETUP_LIMIT_MS, session.signal);
  }

  async launch(env: Record<string, string>): Promise<void> {
    const { session, ctx, never } = this.run;
    await session.launch(env, never);
    // On a display that was attached to, there is a bus only once the app has been started.
    Object.assign(ctx.env, session.addresses);
  }

  /** Steps count from 1. */
  async step(number: number): Promise<StepResult> {
    const result = await runStep(this.run, this.journey.steps[number - 1]!, number);
    await this.run.follower?.afterStep(number, { ...result, captured: this.run.ctx.captured });
    return result;
  }

  /** Gives the halt of a TEARDOWN that failed. */
  async tearDown(): Promise<Halt | undefined> {
    const { session, hooks, forceQuitSignal } = this.parts;
    const ctx = this.#hookContext;
    if (!ctx) return undefined;
    const fetched = session.homes!.fetch?.("own").catch(() => undefined);
    const work = Promise.resolve(fetched && within(FETCH_LIMIT_MS, fetched, () => undefined)).then(() =>
      hooks.teardown(ctx),
    );
    return runHook("TEARDOWN", work, TEARDOWN_LIMIT_MS, forceQuitSignal).then(
      () => undefined,
      (error: Halt) => error,
    );
  }
}
