import type { ChildProcess } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { abortable, poll, seconds, within } from "../../base/clock.js";
import { Halt } from "../../base/halt.js";
import { whyNotRunnable } from "../../process/programs.js";
import { describeExit, type Scope } from "../../process/scope.js";
import { lastWords } from "../../process/tail.js";
import { Bus } from "../dbus/bus.js";
import type { BusMachine } from "../dbus/buses.js";

const START_LIMIT_MS = 20_000;
const BUS_FLAGS = ["--nofork", "--nopidfile", "--print-address"];

const PROGRAMS = {
  Xvfb: { is: "X server", debian: "xvfb", saysWhenReady: true },
  openbox: { is: "window manager", debian: "openbox", saysWhenReady: false },
  "dbus-daemon": { is: "session bus", debian: "dbus", saysWhenReady: true },
  sway: { is: "compositor", debian: "sway", saysWhenReady: false },
  python3: { is: "Wayland proxy", debian: "python3", saysWhenReady: true },
};

type Program = keyof typeof PROGRAMS;

interface StartOptions {
  /** Added to the desktop's. */
  env?: NodeJS.ProcessEnv;
  /** The id of a user, and of a group, to run it as. */
  user?: number;
}

/** Starts the programs that make up a desktop, and adds each one's address to `env`. */
export class Services {
  constructor(
    readonly scope: Scope,
    readonly env: NodeJS.ProcessEnv,
    /** Is told when a program ends. It must abort `signal`. */
    private readonly onExit: (halt: Halt) => void,
    private readonly signal: AbortSignal,
  ) {}

  /** Names all that is missing at once, so that one install mends it. */
  require(...programs: Program[]): void {
    const missing = programs.filter((program) => whyNotRunnable(program, this.env.PATH));
    if (missing.length === 0) return;
    const install = `sudo apt-get install ${missing.map((program) => PROGRAMS[program].debian).join(" ")}`;
    throw new Halt("desktop-error", `Not installed: ${missing.join(", ")}. On Debian or Ubuntu, run: ${install}`);
  }

  /** The bus starts other programs on demand, so it must come after the display is in `env`. */
  async startBus(): Promise<void> {
    const address = `--address=${this.#newBusAddress()}`;
    const bus = this.start("dbus-daemon", ["--session", ...BUS_FLAGS, address]);
    this.env.DBUS_SESSION_BUS_ADDRESS = await this.firstLine("dbus-daemon", bus);
  }

  /** Node 20 cannot connect to an abstract socket. A path has limits of length and spelling, which TMPDIR may break. */
  #newBusAddress(): string {
    const name = `bus-${randomBytes(6).toString("hex")}`;
    const own = this.scope.path(name);
    return `unix:path=${/^[\w./-]{1,95}$/.test(own) ? own : `/tmp/cuestep-${name}`}`;
  }

  /** Starts an accessibility bus. A run outlives it, with no tree. */
  async #startTreeBus(args: string[], env: NodeJS.ProcessEnv): Promise<void> {
    const elsewhere = { ...env, HOME: this.scope.path("run") };
    const bus = this.#spawn("dbus-daemon", [...BUS_FLAGS, ...args], { env: elsewhere }, "tree-bus");
    const ended = once(bus, "exit").then(() => {
      throw new Error(`dbus-daemon has exited.${this.#said("tree-bus")}`);
    });
    await Promise.race([this.firstLine("dbus-daemon", bus), ended]);
  }

  /** This machine, for an app's buses. */
  get busMachine(): Omit<BusMachine, "advertised" | "publish"> {
    return {
      newAddress: () => this.#newBusAddress(),
      startDaemon: (args, env) => this.#startTreeBus(args, env),
      connect: (socket) => Bus.open(socket),
      read: (file) => readFile(file, "utf8").catch(() => undefined),
    };
  }

  /** For a program that the run cannot do without. */
  start(program: Program, args: string[], options: StartOptions = {}): ChildProcess {
    const child = this.#spawn(program, args, options);
    child.once("exit", (code, signal) => {
      const ending = `${describeExit(code, signal)}.${this.#said(program)}`;
      this.onExit(new Halt("desktop-error", `The ${PROGRAMS[program].is} (${program}) ${ending}`));
    });
    return child;
  }

  firstLine(program: Program, child: ChildProcess): Promise<string> {
    const line = new Promise<string>((resolve) => createInterface({ input: child.stdout! }).once("line", resolve));
    return within(START_LIMIT_MS, abortable(line, this.signal), () => {
      throw this.#neverStarted(program);
    });
  }

  /** For a program that does not say when it is ready. */
  async until(program: Program, isReady: () => Promise<boolean>): Promise<void> {
    if (!(await poll(START_LIMIT_MS, this.signal, isReady))) throw this.#neverStarted(program);
  }

  #spawn(program: Program, args: string[], { env, user }: StartOptions, log: string = program): ChildProcess {
    const stderr = openSync(this.scope.path(`${log}.log`), "a");
    const stdout = PROGRAMS[program].saysWhenReady ? "pipe" : stderr;
    const options = { env: { ...this.env, ...env }, cwd: this.scope.dir, uid: user, gid: user };
    const child = this.scope.spawn([program, ...args], { ...options, stdio: ["ignore", stdout, stderr] });
    closeSync(stderr);
    return child;
  }

  #neverStarted(program: Program): Halt {
    return new Halt("desktop-error", `${program} did not start in ${seconds(START_LIMIT_MS)}.${this.#said(program)}`);
  }

  #said(log: string): string {
    return lastWords(this.scope.path(`${log}.log`));
  }
}
