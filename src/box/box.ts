import * as z from "zod";
import { CommandFailed, Host, type HostFlags, type Input } from "./host.js";

export interface BoxFlags extends HostFlags {
  name: string;
}

const Inspected = z.object({
  State: z.object({ Status: z.string(), Health: z.object({ Status: z.string() }).nullish() }),
  Config: z.object({ Env: z.array(z.string()) }),
  NetworkSettings: z.object({ Networks: z.record(z.string(), z.object({ IPAddress: z.string() })).nullish() }),
});

export interface Container {
  /** Docker's word, such as `running` or `exited`. */
  state: string;
  health?: string;
  size?: string;
  /** Where the host can reach noVNC, while the container runs. */
  noVnc?: string;
}

/** The desktop container, on its host. The commands that it is given are the scripts in box/bin/. */
export class Box {
  readonly host: Host;

  constructor(readonly flags: BoxFlags) {
    this.host = new Host(flags);
  }

  get title(): string {
    return `${this.flags.name} on ${this.host.name}`;
  }

  inside(words: string[], user: "cua" | "root" = "cua"): string[] {
    return ["docker", "exec", "--interactive", "--user", user, this.flags.name, ...words];
  }

  ask(words: string[], input?: Input, user?: "root"): Promise<string | undefined> {
    return this.host.ask(this.inside(words, user), input).catch((error: unknown) => {
      if (!(error instanceof CommandFailed) || !/No such container|is not running/i.test(error.message)) throw error;
      throw this.notUp();
    });
  }

  notUp(): Error {
    return new Error(`The box ${this.title} is not up. Run \`cuestep box up\`.`);
  }

  /** Nothing if there is no such container, or in a dry run. */
  async container(): Promise<Container | undefined> {
    const said = await this.host.ask(["docker", "container", "inspect", this.flags.name]).catch((error: unknown) => {
      if (error instanceof CommandFailed && /No such container/i.test(error.message)) return undefined;
      throw error;
    });
    if (said === undefined) return undefined;
    const [{ State, Config, NetworkSettings }] = answerOf("docker", z.tuple([Inspected]), said);
    const variable = (name: string): string | undefined =>
      Config.Env.find((each) => each.startsWith(`${name}=`))?.slice(name.length + 1);
    const address = Object.values(NetworkSettings.Networks ?? {}).find(({ IPAddress }) => IPAddress)?.IPAddress;
    return {
      state: State.Status,
      health: State.Health?.Status,
      size: variable("VNC_RESOLUTION"),
      noVnc: address && `http://${address}:${variable("NOVNC_PORT") ?? 6901}`,
    };
  }

  /** Tells of something that was done, so not in a dry run. */
  say(sentence: string): void {
    if (!this.flags.dryRun) process.stderr.write(`${sentence}\n`);
  }
}

export function answerOf<T>(program: string, schema: z.ZodType<T>, json: string): T {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    throw new Error(`${program} did not answer with the JSON that was expected: ${json.trim().slice(0, 200)}`);
  }
}
