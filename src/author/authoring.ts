import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { seconds } from "../base/clock.js";
import { UsageError } from "../base/errors.js";
import { EXIT } from "../base/exit-codes.js";
import { Halt } from "../base/halt.js";
import { shortPath } from "../base/paths.js";
import { oneLine, plain, plural } from "../base/text.js";
import { writeOutput } from "../base/write-output.js";
import { screenFlagsOf } from "../desktop/desktop.js";
import type { Action } from "../dsl/actions.js";
import { variableFor, type SecretSources } from "../secrets/load.js";
import { redactorOf } from "../secrets/redactor.js";
import type { Secrets } from "../secrets/secrets.js";
import type { FinishedRun } from "../suite/reporter.js";
import { runSuite } from "../suite/run-suite.js";
import { DEFAULT_FLAGS, type Interrupts, type RunFlags, type Settings } from "../suite/settings.js";
import { terminalReporter } from "../suite/terminal-reporter.js";
import type { Model } from "./agent/model.js";
import type { AuthorFlags } from "./flags.js";
import { AuthorLog, type AuthorEvent, type Usage } from "./log.js";
import { describe, slug } from "./write/describe.js";

/** From the best to the worst, each with its exit code. */
const EXITS = {
  written: EXIT.passed,
  proposed: EXIT.passed,
  "not-kept": EXIT.failed,
  bug: EXIT.failed,
  broken: EXIT.broken,
};

export interface Result {
  status: keyof typeof EXITS;
  /** What is said of it last. */
  detail: string;
  reason?: string;
  stepfile?: string;
  /** A bug report, a draft that was not kept, or a patch. */
  report?: string;
  draft?: string;
  patch?: string;
  diff?: string;
  changesPostcondition?: boolean;
  warnings?: string[];
}

/** What the three ways to author share: the flags, the secrets, the model, replays and the result. */
export class Authoring {
  readonly sources: SecretSources;
  readonly secrets: Secrets;
  model?: Model;
  readonly #results: (Result & { log: string })[] = [];

  constructor(
    readonly flags: AuthorFlags,
    variables: ReadonlyMap<string, string>,
    public interrupts: Interrupts,
  ) {
    this.sources = { dir: flags.secretsDir, variables };
    this.secrets = redactorOf(this.sources);
  }

  mask = (text: string): string => this.secrets.mask(text);

  say = (text: string): void => void process.stderr.write(`${plain(text)}\n`);

  /** How a draft is run: twice, each time on a fresh desktop, with no model. */
  get settings(): Settings {
    const { runsDir, secretsDir } = this.flags;
    const flags: RunFlags = {
      ...DEFAULT_FLAGS,
      ...screenFlagsOf(this.flags),
      runsDir,
      secretsDir,
      judge: "cues",
      judgeTimeout: 1,
      repeat: 2,
      bail: true,
    };
    return { flags, secretVariables: this.sources.variables };
  }

  async needModel(why: string): Promise<Model> {
    const { ANTHROPIC_API_KEY: key = "", ANTHROPIC_BASE_URL: baseURL } = process.env;
    if (key.trim() === "") throw new UsageError(`${why} That takes a model: set ANTHROPIC_API_KEY.`);
    const { Model } = await import("./agent/model.js");
    return (this.model ??= new Model({ ...this.flags, apiKey: key.trim(), baseURL }));
  }

  /** Aborts, with a `Halt`, at an interrupt or when `--timeout` is up. */
  deadline(): AbortSignal {
    const overdue = new AbortController();
    const { timeout } = this.flags;
    setTimeout(
      () => overdue.abort(new Halt("timeout", `It took more than ${seconds(timeout)}. See --timeout.`)),
      timeout,
    ).unref();
    return AbortSignal.any([this.interrupts.signal, overdue.signal]);
  }

  refuseToReplace(file: string): void {
    if (existsSync(file) && !this.flags.force)
      throw new UsageError(`${shortPath(file)} is there already. Use --force to replace it, or -o.`);
  }

  openLog(mode: "author" | "record" | "heal", source: string): AuthorLog {
    const log = new AuthorLog(this.flags.runsDir, slug(path.parse(source).name, "-"), this.mask, (event) =>
      this.#show(event),
    );
    log.write({ event: "start", mode, source });
    return log;
  }

  async run(
    file: string,
    more: Partial<RunFlags> = {},
    secrets: ReadonlyMap<string, string> = new Map(),
  ): Promise<FinishedRun[]> {
    const added = [...secrets].map(([name, value]) => [variableFor(name), value] as const);
    const settings = {
      flags: { ...this.settings.flags, ...more },
      secretVariables: new Map([...this.sources.variables, ...added]),
    };
    return (await runSuite([file], settings, this.interrupts, terminalReporter())).runs;
  }

  /** Runs a text as if it were `file`. It is put beside that, where its relative paths and imports start. */
  async replay(
    file: string,
    text: string,
    log: AuthorLog,
    more?: Partial<RunFlags>,
    secrets?: ReadonlyMap<string, string>,
  ): Promise<FinishedRun[]> {
    const { dir, name, ext } = path.parse(file);
    const draft = path.join(dir, `.${name.slice(0, 24)}.draft-${process.pid}${ext}`);
    this.say("\nReplaying it twice, each time on a fresh desktop and with no model.\n");
    writeOutput(draft, text);
    try {
      const runs = await this.run(draft, more, secrets);
      for (const { status, log: own } of runs) log.write({ event: "replay", status, log: own });
      return runs;
    } finally {
      rmSync(draft, { force: true });
    }
  }

  conclude(result: Result, log: AuthorLog): void {
    const { status, reason, detail, warnings = [] } = result;
    log.write({ event: "end", status, reason, detail, usage: this.#usage });
    this.#results.push({ ...result, log: log.file });
    this.say(["", ...warnings.map((text) => `warning: ${text}`), detail, `Log: ${shortPath(log.file)}`].join("\n"));
  }

  /** Gives the exit code. */
  end(): number {
    const order = Object.keys(EXITS);
    const [{ status = "broken" } = {}] = this.#results.toSorted(
      (a, b) => order.indexOf(b.status) - order.indexOf(a.status),
    );
    const usage = this.#usage;
    if (usage.calls > 0)
      this.say(`${plural(usage.calls, "model call")}: ${usage.input_tokens} tokens in, ${usage.output_tokens} out.`);
    if (this.flags.json) process.stdout.write(`${JSON.stringify({ status, results: this.#results, usage })}\n`);
    return EXITS[status];
  }

  get #usage(): Usage {
    return this.model?.usage ?? { calls: 0, input_tokens: 0, output_tokens: 0 };
  }

  #show(event: AuthorEvent): void {
    if (event.event === "sentence") this.say(`${event.line ? `line ${event.line}` : "step"}: ${oneLine(event.words)}`);
    if (event.event === "retry") this.say(`    The API answered ${event.status}.`);
    if (event.event !== "action") return;
    const { actions, error, tool, usage } = event;
    const what = error ? `${tool} was refused: ${error}` : actions ? describe(actions as Action[]) : tool;
    this.say(
      `    ${oneLine(what ?? "")}${usage ? `  (turn ${event.turn}, ${usage.input_tokens + usage.output_tokens} tokens)` : ""}`,
    );
  }
}
