import { mkdirSync } from "node:fs";
import path from "node:path";
import { messageOf } from "../base/errors.js";
import { shortPath } from "../base/paths.js";
import type { Context } from "../dsl/steps.js";
import { StepHost } from "../journeys/host/step-host.js";
import { SETUP_LIMIT_MS, TEARDOWN_LIMIT_MS, runHook } from "../runner/hooks.js";
import type { Interrupts } from "./settings.js";

type Env = Record<string, string>;

/** Runs each folder's SETUP once, before the first of its journeys, and its TEARDOWN after the last journey of all. */
export class FolderSetups {
  readonly #envs = new Map<string, Promise<Env>>();
  readonly #started: { file: string; host: StepHost; ctx?: Context }[] = [];

  constructor(
    private readonly runsDir: string,
    private readonly interrupts: Interrupts,
    private readonly onOutput: (line: string) => void,
  ) {}

  /** Gives what these setups, outermost first, put in the environment. Rejects if one failed, now or before. */
  async enter(files: readonly string[]): Promise<Env> {
    let env: Env = {};
    for (const file of files) {
      if (!this.#envs.has(file)) this.#envs.set(file, this.#setUp(file, env));
      env = { ...env, ...(await this.#envs.get(file)) };
    }
    return env;
  }

  /** Gives a sentence for each TEARDOWN that failed. */
  async close(): Promise<string[]> {
    const faults: string[] = [];
    for (const { file, host, ctx } of this.#started.splice(0).reverse()) {
      const teardown =
        ctx &&
        runHook(
          `TEARDOWN of ${shortPath(file)}`,
          host.teardown(ctx),
          TEARDOWN_LIMIT_MS,
          this.interrupts.forceQuitSignal,
        );
      await teardown?.catch((error: unknown) => faults.push(messageOf(error)));
      await host.close();
    }
    return faults;
  }

  async #setUp(file: string, outer: Env): Promise<Env> {
    const host = new StepHost(this.onOutput, outer);
    const started: { file: string; host: StepHost; ctx?: Context } = { file, host };
    this.#started.push(started);
    await host.loadFolder(file);
    const home = path.join(host.folder, "home");
    mkdirSync(home);
    started.ctx = { home, runDir: path.resolve(this.runsDir), dir: path.dirname(file), env: {}, captured: {} };
    return runHook(`SETUP of ${shortPath(file)}`, host.setup(started.ctx), SETUP_LIMIT_MS, this.interrupts.signal);
  }
}
