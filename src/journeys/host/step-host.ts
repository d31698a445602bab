import { seconds, within } from "../../base/clock.js";
import { UsageError, messageOf } from "../../base/errors.js";
import { Halt } from "../../base/halt.js";
import type { Context } from "../../dsl/steps.js";
import type { Hooks } from "../../dsl/valid.js";
import { Scope } from "../../process/scope.js";
import type { Journey } from "../../runner/journey.js";
import type { Looks, Scenario } from "../scenario.js";
import { HostExited, startHostProcess, type Call } from "./host-process.js";

export const LOAD_LIMIT_MS = 30_000;
const PING_LIMIT_MS = 1000;

/** A step file threw, exited or hung as it was imported. In a suite, that breaks its own run and no other. */
export class LoadCrash extends UsageError {}

/**
 * Runs a step file's code in a process of its own. There it cannot block the runner, exit it or write to its
 * stdout, and whatever it starts ends with the run.
 */
export class StepHost implements Hooks {
  readonly #scope = Scope.create();
  #call: Call;
  #reload?: () => Promise<unknown>;

  /** `env` is added to the process's environment. */
  constructor(
    private readonly onOutput: (line: string) => void,
    private readonly env: NodeJS.ProcessEnv = {},
  ) {
    this.#call = startHostProcess(this.#scope, onOutput, env);
  }

  /** Imports and validates a step file. The hooks are then that file's. */
  async load(file: string, limitMs = LOAD_LIMIT_MS): Promise<Journey> {
    return (await this.#load(file, limitMs, () => this.#call("load", file, false)))!;
  }

  /** The same, for a module that may turn out to be a helper. */
  loadIfJourney(file: string, limitMs = LOAD_LIMIT_MS): Promise<Journey | undefined> {
    return this.#load(file, limitMs, () => this.#call("load", file, true));
  }

  /** Reads a `.feature` or `.md` file. One that looks like any of `unless` gives that instead. */
  loadPlain(
    file: string,
    { line, unless = [], limitMs = LOAD_LIMIT_MS }: { line?: number; unless?: Looks[]; limitMs?: number } = {},
  ): Promise<Scenario[] | Looks> {
    return this.#load(file, limitMs, () => this.#call("loadPlain", file, unless, line));
  }

  loadFolder(file: string): Promise<void> {
    return this.#load(file, LOAD_LIMIT_MS, () => this.#call("loadFolder", file));
  }

  async #load<T>(file: string, limitMs: number, load: () => Promise<T>): Promise<T> {
    this.#reload = load;
    try {
      return await within(limitMs, load(), () => {
        throw new Error(`it was still loading after ${seconds(limitMs)}`);
      });
    } catch (error) {
      if (error instanceof UsageError) throw error;
      throw new LoadCrash(`${file} could not be loaded: ${messageOf(error)}`);
    }
  }

  setup(ctx: Context): Promise<Record<string, string>> {
    return this.#call("setup", ctx);
  }

  async check(step: number, ctx: Context): Promise<true | string> {
    try {
      return await this.#call("check", step, ctx);
    } catch (error) {
      if (error instanceof HostExited) throw new Halt("setup", `The check could not finish: ${error.message}.`);
      throw error;
    }
  }

  async teardown(ctx: Context): Promise<void> {
    const answers = this.#call("ping").then(
      () => true,
      () => false,
    );
    // A check may have exited the process, or be spinning in it. Teardown is owed all the same.
    if (!(await within(PING_LIMIT_MS, answers, () => false))) {
      this.#call = startHostProcess(this.#scope, this.onOutput, this.env);
      await this.#reload?.();
    }
    await this.#call("teardown", ctx);
  }

  /** A temporary folder that goes when the host closes. */
  get folder(): string {
    return this.#scope.dir;
  }

  close(): Promise<void> {
    return this.#scope.close();
  }
}
