// The process that runs a step file's own code. `StepHost` starts it and sends it requests.
import { inspect } from "node:util";
import { UsageError } from "../../base/errors.js";
import type { Context, Hook, Step } from "../../dsl/steps.js";
import type { Journey } from "../../runner/journey.js";
import type { Looks, Scenario } from "../scenario.js";
import { validate, validateFolderFile } from "../validate.js";
import { describeThrown, importStepFile } from "./import-step-file.js";

let loaded: { STEPS: Step[]; SETUP?: Hook; TEARDOWN?: Hook };

const methods = {
  ping: (): Promise<void> => Promise.resolve(),

  async loadFolder(file: string): Promise<void> {
    const exports = await importStepFile(file);
    validateFolderFile(file, exports);
    loaded = exports as typeof loaded;
  },

  /** With `ifJourney`, a module that exports no STEPS gives nothing, where it would be refused. */
  async load(file: string, ifJourney: boolean): Promise<Journey | undefined> {
    const exports = await importStepFile(file);
    if (ifJourney && !("STEPS" in exports)) return undefined;
    const journey = validate(file, exports);
    loaded = exports as typeof loaded;
    return journey;
  },

  /** The hooks are then those of the scenario at `line`, or of the first. Its parsers load only now. */
  async loadPlain(file: string, unless: Looks[], line?: number): Promise<Scenario[] | Looks> {
    const { loadPlain } = await import("../plain/load.js");
    const all = await loadPlain(file, unless, importStepFile);
    if (typeof all === "string") return all;
    loaded = { STEPS: (all.find(({ scenario }) => scenario.line === line) ?? all[0]!).steps };
    return all.map(({ scenario }) => scenario);
  },

  async setup(ctx: Context): Promise<Record<string, string>> {
    await loaded.SETUP?.(ctx);
    const changed = Object.entries(process.env).filter(([name, value]) => inherited[name] !== value);
    return Object.fromEntries(changed) as Record<string, string>;
  },

  async teardown(ctx: Context): Promise<void> {
    await loaded.TEARDOWN?.(ctx);
  },

  async check(step: number, ctx: Context): Promise<true | string> {
    // The programs that a check starts are then on the run's desktop.
    const before = Object.keys(ctx.env).map((name) => [name, process.env[name]] as const);
    Object.assign(process.env, ctx.env);
    try {
      const result: unknown = await loaded.STEPS[step - 1]!.check!(ctx);
      return result === true || `returned ${inspect(result)}${result === false ? "" : ", not true or false"}`;
    } finally {
      for (const [name, value] of before) {
        if (value === undefined) delete process.env[name];
        else process.env[name] = value;
      }
    }
  },
};

export type Methods = typeof methods;
export type Request = { id: number; method: keyof Methods; args: unknown[] };
export type Reply = { id: number; value?: unknown; error?: string; isUsage?: boolean };

const inherited = { ...process.env };

process.on("message", ({ id, method, args }: Request) => {
  (methods[method] as (...args: unknown[]) => Promise<unknown>)(...args).then(
    (value) => process.send?.({ id, value }),
    (error) => {
      const isUsage = error instanceof UsageError;
      process.send?.({ id, isUsage, error: isUsage ? error.message : describeThrown(error) });
    },
  );
});
