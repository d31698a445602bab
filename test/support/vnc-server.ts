import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { execa } from "execa";
import { desktopEnvironment } from "../../src/desktop/environment.js";
import { Scope } from "../../src/process/scope.js";

export const VNC_PASSWORD = "quince-7";

/** A real TigerVNC server on loopback, with a password and no window manager. The benchmark uses it too. */
export class VncHost {
  readonly #scope = Scope.create();
  readonly env: NodeJS.ProcessEnv = desktopEnvironment(this.#scope);
  server!: ChildProcess;
  address = "";
  #starts = 0;

  static async start(): Promise<VncHost> {
    const host = new VncHost();
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const { port } = probe.address() as AddressInfo;
    await once(probe.close(), "close");
    const passwords = host.#scope.path("passwords");
    const raw = { input: VNC_PASSWORD, encoding: "buffer", stripFinalNewline: false } as const;
    writeFileSync(passwords, (await execa("tigervncpasswd", ["-f"], raw)).stdout);

    const screen = ["-displayfd", "1", "-geometry", "1440x1080", "-depth", "24", "-nolisten", "tcp"];
    const vnc = ["-localhost", "-rfbport", String(port), "-SecurityTypes", "VncAuth", "-rfbauth", passwords];
    host.server = host.#scope.spawn(["Xtigervnc", ...screen, ...vnc], {
      env: host.env,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const [number] = (await once(createInterface({ input: host.server.stdout! }), "line")) as [string];
    host.env.DISPLAY = `:${number}`;
    host.address = `127.0.0.1:${port}`;
    return host;
  }

  /** Starts a program there, with a home of its own. */
  run(command: string[], env: NodeJS.ProcessEnv = {}): ChildProcess {
    const HOME = this.#scope.path(`home-${++this.#starts}`);
    mkdirSync(HOME);
    return this.#scope.spawn(command, { env: { ...this.env, HOME, ...env }, stdio: ["ignore", "ignore", "ignore"] });
  }

  stop(): Promise<void> {
    return this.#scope.close();
  }
}
