import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa, type ResultPromise } from "execa";

/** A private X display with a window manager and an empty home. */
export class Stage {
  private readonly children: ResultPromise[] = [];
  private readonly env: Record<string, string>;

  private constructor(readonly home: string) {
    this.env = { PATH: process.env.PATH ?? "", HOME: home, LANG: "C.UTF-8", NO_AT_BRIDGE: "1", GTK_A11Y: "none" };
  }

  static async with<T>(size: { width: number; height: number }, use: (stage: Stage) => Promise<T>): Promise<T> {
    const stage = new Stage(await mkdtemp(join(tmpdir(), "cuestep-corpus-")));
    try {
      const screen = `${size.width}x${size.height}x24`;
      const server = stage.start("Xvfb", ["-displayfd", "1", "-noreset", "-dpi", "96", "-screen", "0", screen]);
      stage.env.DISPLAY = `:${await stage.awaitLine(server, /^(\d+)$/)}`;
      await stage.awaitLine(stage.start("openbox", ["--startup", "echo ready"]), /^(ready)$/);
      return await use(stage);
    } finally {
      await stage.close();
    }
  }

  start(command: string, args: string[], env: Record<string, string> = {}): ResultPromise {
    const child = execa(command, args, { env: { ...this.env, ...env }, extendEnv: false, all: true, reject: false });
    this.children.push(child);
    return child;
  }

  async run(command: string, ...args: string[]): Promise<string> {
    return (await execa(command, args, { env: this.env, extendEnv: false, timeout: 30_000 })).stdout;
  }

  /** The first group of the first line of the child's output that matches. */
  async awaitLine(child: ResultPromise, pattern: RegExp): Promise<string> {
    const timer = setTimeout(() => child.kill(), 60_000);
    let output = "";
    const found = new Promise<string>((resolve) => {
      child.all?.on("data", (chunk) => {
        output += String(chunk);
        const match = output
          .split("\n")
          .slice(0, -1)
          .map((line) => pattern.exec(line))
          .find(Boolean);
        if (match) resolve(match[1]!);
      });
    });
    const ended = child.then(({ command }) => Promise.reject(new Error(`${command.slice(0, 80)} ended:\n${output}`)));
    return Promise.race([found, ended]).finally(() => clearTimeout(timer));
  }

  /** Waits for the windows to repaint first. */
  async screenshot(path: string): Promise<void> {
    await sleep(700);
    await this.run("import", "-window", "root", "-define", "png:compression-level=3", `png24:${path}`);
  }

  private async close(): Promise<void> {
    for (const child of this.children.reverse()) {
      child.kill();
      await child;
    }
    await rm(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}
