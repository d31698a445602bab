import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { execa } from "execa";
import { expect, onTestFinished } from "vitest";
import * as dsl from "../../src/index.js";
import { readLog } from "../../src/log/index.js";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const CUESTEP = [process.execPath, path.join(ROOT, "bin/cuestep.js")];
/** The current releases of Node, which scripts/unpack-nodes fetches. */
export const NODES = Object.fromEntries(
  [22, 24, 26].map((major) => [major, path.join(ROOT, `node_modules/.cache/nodes/${major}/bin/node`)]),
);
export const DEMO_SUBMIT = path.join(ROOT, "steps/demo_submit.ts");

const OURS =
  /^(ANTHROPIC_|TYPESAFE_|OPENAI_|ELEVENLABS_|SENTRY_|ECHT_|CAP_|XDG_|CUESTEP_|DEMO_|FROM_STEP$|DISPLAY$|GITHUB_|npm_|NO_COLOR$|FORCE_COLOR$)/;

/** A folder outside the checkout, with a TMPDIR and a home of its own, in which a test runs the real command. */
export class Workspace {
  dir = mkdtempSync(path.join(tmpdir(), "cuestep-test-"));
  env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OURS.test(name))),
    TMPDIR: this.path("tmp"),
    HOME: this.path("home"),
    WORKSPACE: this.dir,
  };

  constructor() {
    mkdirSync(this.env.TMPDIR);
    mkdirSync(this.env.HOME);
    onTestFinished(() => {
      for (const { pid } of this.processes()) kill(pid);
      rmSync(this.dir, { recursive: true, force: true, maxRetries: 5 });
    });
  }

  path(...names) {
    return path.join(this.dir, ...names);
  }

  write(name, content, mode = 0o644) {
    mkdirSync(path.dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content, { mode });
    return this.path(name);
  }

  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  /** Writes journey.ts, with all of the DSL in scope. */
  journey(body, name = "journey.ts") {
    const imports = `import * as cuestep from "cuestep";\nimport * as fs from "node:fs";\n`;
    const names = Object.keys(dsl).join(", ");
    const shorthand = `const act = (id, ...actions) => [Cand({ id, does: id, actions })];`;
    return this.write(name, `${imports}const { ${names} } = cuestep;\n${shorthand}\n${body}\n`);
  }

  start(args, { env = {}, command = CUESTEP } = {}) {
    const options = { cwd: this.dir, env: { ...this.env, ...env }, extendEnv: false, reject: false, stdin: "ignore" };
    return execa(command[0], [...command.slice(1), ...args], options);
  }

  /** Runs to the end with --json, and reads the first run's log. */
  async run(args = ["journey.ts"], options = {}) {
    return this.finish(this.start([...args, "--json"], options));
  }

  async finish(running) {
    const { exitCode, stdout, stderr } = await running;
    const json = JSON.parse(stdout);
    const events = json.runs[0] ? readLog(json.runs[0].log).events : [];
    const all = (name) => events.filter(({ event }) => event === name);
    return { exitCode, stdout, stderr, json, events, all, halt: json.runs[0]?.halt };
  }

  /** The events so far of the only run. */
  events() {
    const log = readdirSync(this.path("runs")).find((name) => name.endsWith(".jsonl"));
    return readLog(this.path("runs", log));
  }

  untilEvent(name) {
    const names = () => this.events().events.map(({ event }) => event);
    return expect.poll(names, { timeout: 60_000, interval: 20 }).toContain(name);
  }

  /** The live processes that came from this workspace: its path is in their environment or arguments. */
  processes() {
    return readdirSync("/proc")
      .filter((name) => /^\d+$/.test(name))
      .flatMap((pid) => {
        try {
          const [argv, env] = ["cmdline", "environ"].map((part) => readFileSync(`/proc/${pid}/${part}`, "utf8"));
          return (argv + env).includes(this.dir) ? [{ pid: Number(pid), argv: argv.replaceAll("\0", " "), env }] : [];
        } catch {
          return [];
        }
      });
  }

  leftovers() {
    return [...this.processes().map(({ argv }) => argv), ...readdirSync(this.env.TMPDIR)];
  }
}

export function expectStatus(result, status, exitCode) {
  expect({ status: result.json.status, exitCode: result.exitCode }, result.stderr).toEqual({ status, exitCode });
  if (result.events.length > 0) expect(result.events.at(-1)).toMatchObject({ event: "end", status });
}

/** It may have ended by itself since it was listed. */
function kill(pid) {
  try {
    process.kill(pid, "SIGKILL");
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}
