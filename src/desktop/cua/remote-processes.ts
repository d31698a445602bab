import type { JourneyApp } from "../../dsl/valid.js";
import { cannotStart, type Ending, type Processes } from "../app/app-process.js";
import { remoteTail } from "./files.js";
import type { Relay } from "./relay.js";

export class RemoteProcesses implements Processes {
  constructor(
    private readonly relay: Relay,
    private readonly folder: string,
    private readonly app: JourneyApp,
    /** Readies the desktop for the app, and gives its environment. */
    private readonly prepare: () => Promise<NodeJS.ProcessEnv>,
  ) {}

  async start(onEnd: (ending: Ending) => void): Promise<void> {
    const { command = [], cwd } = this.app;
    const fault = await this.relay.call("desktop.start_app", command, await this.prepare(), cwd);
    if (fault) throw cannotStart(`on the Cua desktop, ${command[0]} ${fault}`);
    // It fails only when the link is lost, which is reported by itself.
    this.relay.exitOf("app").then(onEnd, () => undefined);
  }

  areRunning(): Promise<boolean> {
    return this.relay.call("desktop.app_is_running");
  }

  pids(): Promise<number[]> {
    return this.relay.call("desktop.app_pids");
  }

  kill(signal: string): Promise<void> {
    return this.relay.call("desktop.kill_app", signal);
  }

  async lastWords(): Promise<string> {
    const end = await remoteTail(this.relay, `${this.folder}/app.stderr`, 4096);
    const lines = end.trim().split("\n").slice(-10).join("\n");
    return lines === "" ? "" : ` Its last stderr:\n${lines}`;
  }
}
