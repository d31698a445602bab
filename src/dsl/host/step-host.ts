import { seconds, within } from "../../clock.js";
import { UsageError, messageOf } from "../../errors.js";
import { Halt } from "../../halt.js";
import { Scope } from "../../process/scope.js";
import type { Hooks, Journey } from "../journey.js";
import type { Context } from "../steps.js";
import { HostExited, startHostProcess, type Call } from "./host-process.js";

const LOAD_LIMIT_MS = 60_000;
const PING_LIMIT_MS = 1000;

/**
 * Runs a step file's code in a process of its own. There it cannot block the runner, exit it or write to its
 * stdout, and whatever it starts ends with the run.
 */
export class StepHost implements Hooks {
  readonly #scope = Scope.create();
  #call: Call;
  #file = "";

  constructor(private readonly onOutput: (line: string) => void) {
    this.#call = startHostProcess(this.#scope, onOutput);
  }

  /** Imports and validates a step file. The hooks are then that file's. */
  async load(file: string): Promise<Journey> {
    this.#file = file;
    try {
      return await within(LOAD_LIMIT_MS, this.#call("load", file), () => {
        throw new Error(`${file} was still loading after ${seconds(LOAD_LIMIT_MS)}.`);
      });
    } catch (error) {
      const lead = error instanceof HostExited ? `${file} could not be loaded: ` : "";
      throw new UsageError(lead + messageOf(error));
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
      this.#call = startHostProcess(this.#scope, this.onOutput);
      await this.load(this.#file);
    }
    await this.#call("teardown", ctx);
  }

  close(): Promise<void> {
    return this.#scope.close();
  }
}
