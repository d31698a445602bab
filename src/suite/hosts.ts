import { isDeepStrictEqual } from "node:util";
import { StepHost } from "../journeys/host/step-host.js";

type Env = Record<string, string>;

interface Spare {
  host: StepHost;
  env: Env;
  onOutput?: (line: string) => void;
}

/** Gives each journey of a lane a fresh process for its step file. The next one's starts while this one runs. */
export class Hosts {
  #spare?: Spare;

  /** Starts one, unless one is waiting. */
  prepare(env: Env): void {
    if (this.#spare) return;
    const host = new StepHost((line) => spare.onOutput?.(line), env);
    const spare: Spare = { host, env };
    this.#spare = spare;
  }

  async take(env: Env, onOutput: (line: string) => void): Promise<StepHost> {
    const spare = this.#spare;
    this.#spare = undefined;
    if (spare && isDeepStrictEqual(spare.env, env)) return Object.assign(spare, { onOutput }).host;
    await spare?.host.close();
    return new StepHost(onOutput, env);
  }

  async close(): Promise<void> {
    await this.#spare?.host.close();
  }
}
