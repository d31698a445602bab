import type { ChildProcess } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { closeSync, openSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Size } from "../../base/boxes.js";
import { abortable, poll, seconds, within } from "../../base/clock.js";
import { Halt } from "../../base/halt.js";
import { packaged } from "../../base/paths.js";
import { whyNotRunnable } from "../../process/programs.js";
import { describeExit, type Scope } from "../../process/scope.js";
import { lastWords } from "../../process/tail.js";
import { Connection } from "./connection.js";

const START_LIMIT_MS = 20_000;
const DEBIAN_PACKAGES = { Xvfb: "xvfb", openbox: "openbox", "dbus-daemon": "dbus" };
const SERVER_INTERPRETED = 5;
const BUS_FLAGS = ["--nofork", "--nopidfile", "--print-address"];

type Program = keyof typeof DEBIAN_PACKAGES;

/** Starts the programs that make up a desktop, and adds each one's address to `env`. */
export class Services {
  constructor(
    private readonly scope: Scope,
    readonly env: NodeJS.ProcessEnv,
    /** Is told when a program ends. It must abort `signal`. */
    private readonly onExit: (halt: Halt) => void,
    private readonly signal: AbortSignal,
  ) {}

  /** Names all that is missing at once, so that one install mends it. */
  require(...programs: Program[]): void {
    const missing = programs.filter((program) => whyNotRunnable(program, this.env.PATH));
    if (missing.length === 0) return;
    const install = `sudo apt-get install ${missing.map((program) => DEBIAN_PACKAGES[program]).join(" ")}`;
    throw new Halt("desktop-error", `Not installed: ${missing.join(", ")}. On Debian or Ubuntu, run: ${install}`);
  }

  async startServer({ width, height }: Size): Promise<Connection> {
    const cookie = randomBytes(16);
    this.env.XAUTHORITY = this.scope.path("Xauthority");
    writeFileSync(this.env.XAUTHORITY, authorityEntry(cookie), { mode: 0o600 });
    const screen = ["-screen", "0", `${width}x${height}x24`, "-dpi", "96", "-br"];
    const access = ["-auth", this.env.XAUTHORITY, "-nolisten", "tcp"];
    // With -displayfd the server takes a free number itself, so two runs cannot race for one.
    const server = this.#start("Xvfb", ["-displayfd", "1", "-noreset", "-s", "0", ...screen, ...access]);
    this.env.DISPLAY = `:${await this.#firstLine("Xvfb", server)}`;
    const x = await Connection.open(this.env.DISPLAY, cookie);
    // The user's own tools may look at the display with no cookie. Other users cannot watch a secret being typed.
    x.client.ChangeHosts(0, SERVER_INTERPRETED, Buffer.from(`localuser\0#${process.getuid!()}`));
    return x;
  }

  /** The bus starts other programs on demand, so it must come after the display is in `env`. */
  async startBus(): Promise<void> {
    const address = `--address=${this.newBusAddress()}`;
    const bus = this.#start("dbus-daemon", ["--session", ...BUS_FLAGS, address]);
    this.env.DBUS_SESSION_BUS_ADDRESS = await this.#firstLine("dbus-daemon", bus);
  }

  /** Node 20 cannot connect to an abstract socket. A path has limits of length and spelling, which TMPDIR may break. */
  newBusAddress(): string {
    const name = `bus-${randomBytes(6).toString("hex")}`;
    const own = this.scope.path(name);
    return `unix:path=${/^[\w./-]{1,95}$/.test(own) ? own : `/tmp/cuestep-${name}`}`;
  }

  /** Starts an accessibility bus. A run outlives it, with no tree. */
  async startTreeBus(args: string[], env: NodeJS.ProcessEnv): Promise<void> {
    const elsewhere = { ...env, HOME: this.scope.path("run") };
    const bus = this.#spawn("dbus-daemon", [...BUS_FLAGS, ...args], elsewhere, "tree-bus");
    const ended = once(bus, "exit").then(() => {
      throw new Error(`dbus-daemon has exited.${this.#said("tree-bus")}`);
    });
    await Promise.race([this.#firstLine("dbus-daemon", bus), ended]);
  }

  async startWindowManager(x: Connection): Promise<void> {
    // Its cache stays out of the app's home, which must start empty.
    const elsewhere = { HOME: this.scope.path("run") };
    this.#start("openbox", ["--sm-disable", "--config-file", packaged("libexec/openbox.xml")], elsewhere);
    // Openbox announces itself before it takes requests, and a window mapped in between can be missed.
    const probe = x.hiddenWindow();
    const request = await x.atom("_NET_REQUEST_FRAME_EXTENTS");
    const answered = await poll(START_LIMIT_MS, this.signal, async () => {
      x.client.SendClientMessage(x.root, probe, request, 32, []);
      return (await x.numbers(probe, "_NET_FRAME_EXTENTS")).length > 0;
    });
    x.client.DestroyWindow(probe);
    if (!answered) throw this.#neverStarted("openbox");
  }

  #spawn(program: Program, args: string[], env: NodeJS.ProcessEnv, log: string = program): ChildProcess {
    const stderr = openSync(this.scope.path(`${log}.log`), "a");
    const stdout = program === "openbox" ? stderr : "pipe";
    const options = { env: { ...this.env, ...env }, cwd: this.scope.dir };
    const child = this.scope.spawn([program, ...args], { ...options, stdio: ["ignore", stdout, stderr] });
    closeSync(stderr);
    return child;
  }

  /** For a program that the run cannot do without. */
  #start(program: Program, args: string[], env: NodeJS.ProcessEnv = {}): ChildProcess {
    const child = this.#spawn(program, args, env);
    child.once("exit", (code, signal) => {
      const what = { Xvfb: "X server", openbox: "window manager", "dbus-daemon": "session bus" }[program];
      this.onExit(
        new Halt("desktop-error", `The ${what} (${program}) ${describeExit(code, signal)}.${this.#said(program)}`),
      );
    });
    return child;
  }

  #firstLine(program: Program, child: ChildProcess): Promise<string> {
    const line = new Promise<string>((resolve) => createInterface({ input: child.stdout! }).once("line", resolve));
    return within(START_LIMIT_MS, abortable(line, this.signal), () => {
      throw this.#neverStarted(program);
    });
  }

  #neverStarted(program: Program): Halt {
    return new Halt("desktop-error", `${program} did not start in ${seconds(START_LIMIT_MS)}.${this.#said(program)}`);
  }

  #said(log: string): string {
    return lastWords(this.scope.path(`${log}.log`));
  }
}

/** An Xauthority entry for any address and display: a family, then four fields, each after its length. */
function authorityEntry(cookie: Buffer): Buffer {
  const fields = [Buffer.alloc(0), Buffer.alloc(0), Buffer.from("MIT-MAGIC-COOKIE-1"), cookie];
  return Buffer.concat([Buffer.of(0xff, 0xff), ...fields.flatMap((field) => [Buffer.of(0, field.length), field])]);
}
