import { shortPath } from "../../base/paths.js";
import { oneLine, plain, plural } from "../../base/text.js";
import type { EventOf, LogEvent } from "../../log/events.js";
import { defused } from "../github.js";
import type { Suite } from "../summary.js";
import { hasModel, pickInWords } from "../words.js";
import { haltLines } from "./halt-lines.js";
import { LiveLine } from "./live-line.js";
import { coloursFor, duration, isInteractive, type Colours, type Stream } from "./style.js";
import { suiteLines } from "./suite-lines.js";

const JUDGES: Record<string, string> = {
  jev: "the TypeSafe model",
  openai: "a model on an OpenAI-compatible server",
  cues: "embedded, no model",
  mock: "verifies nothing",
};
const WIDEST_GOAL = 48;

/** Shows a run's events to a person as they happen. */
export class Terminal {
  readonly #out: LiveLine;
  readonly #c: Colours;
  #start!: EventOf<"start">;
  #choice?: EventOf<"choice">;
  #halt?: EventOf<"halt">;
  #stepSince = 0;
  #counts = new Map<string, number>();

  constructor(stream: Stream, env: NodeJS.ProcessEnv) {
    this.#out = new LiveLine(
      env.GITHUB_ACTIONS ? { write: (text) => stream.write(defused(text)) } : stream,
      isInteractive(stream, env),
    );
    this.#c = coloursFor(stream, env);
  }

  /** A line that is no event, such as what a step file printed. */
  print(text: string): void {
    this.#out.print(plain(text));
  }

  /** A labelled path or command, after a run. */
  note(label: string, text: string): void {
    this.#out.print(`  ${this.#c.dim(label.padEnd(10))}  ${plain(text)}`);
  }

  /** A live line for a suite whose runs are shown only as each ends. */
  progress(text: string): void {
    this.#out.show(() => text);
  }

  summarise(suite: Suite, ms?: number): void {
    for (const line of suiteLines(suite, this.#c, ms)) this.#out.print(line);
  }

  /** Takes the live line away. */
  finish(): void {
    this.#out.hide();
  }

  /** Ends the view of a run whose log could not be written. */
  abandon(cause: string): void {
    this.#out.hide();
    this.#out.print(this.#c.red(`error: ${plain(cause)}`));
  }

  show(event: LogEvent, logFile: string): void {
    if (event.event === "start") this.#onStart(event);
    if (event.event === "choice") this.#onChoice(event);
    if (event.event === "verify") this.#onVerify(event);
    if (event.event === "popup") this.#out.print(this.#c.dim(`    pop-up: ${oneLine(event.id)}`));
    if (event.event === "skip") this.#onSkip(event);
    if (event.event === "halt") this.#onHalt(event, logFile);
    if (event.event === "end") this.#onEnd(event, logFile);
  }

  #onStart(start: EventOf<"start">): void {
    const c = this.#c;
    this.#start = start;
    this.#choice = undefined;
    this.#halt = undefined;
    this.#counts.clear();
    const judge = `judge: ${c.bold(start.judge)} ${c.dim(`(${JUDGES[start.judge] ?? "unknown"})`)}`;
    this.#out.print(
      `${c.bold(oneLine((start.rerun && start.name) || shortPath(start.stepfile)))}  ${plural(start.steps, "step")}  ${judge}${start.lock ? `, --${start.lock}` : ""}`,
    );
    this.#warn(start.warnings);
    this.#live("Starting the app");
  }

  #onChoice(choice: EventOf<"choice">): void {
    const isFirst = this.#choice === undefined;
    this.#choice = choice;
    this.#live(`${this.#title(choice.step)}  ${pickInWords(choice)}${tryOf(choice)}`, isFirst);
  }

  #onVerify(verify: EventOf<"verify">): void {
    const c = this.#c;
    const outcome = verify.outcome ?? (verify.ok ? "passed" : "unmet");
    const mark = { passed: c.green("✓"), flaky: c.yellow("✓"), unverified: c.yellow("?"), unmet: c.red("✗") }[outcome];
    const choice = this.#choice!;
    const score = verify.p === null ? "no score" : `score ${verify.p.toFixed(2)}`;
    const pick = hasModel(this.#start.judge)
      ? `${c.cyan(oneLine(choice.id))}${c.dim(` (${choice.confidence.toFixed(2)})`)}  ${score}`
      : c.cyan(pickInWords(choice));
    const time = c.dim(duration(verify.ms ?? 0) + tryOf(verify));
    this.#out.print(`  ${mark} ${this.#title(verify.step)}  ${pick}  ${time}`);
    if (verify.ok && verify.weak) this.#count("weak");
    this.#warn(verify.warnings);
    if (verify.ok) this.#next(verify.step, outcome);
  }

  #onSkip({ step, detail, ms }: EventOf<"skip">): void {
    this.#out.print(this.#c.dim(`  - ${this.#title(step)}  skipped  ${duration(ms)}  ${oneLine(detail)}`));
    this.#next(step, "skipped");
  }

  #onHalt(halt: EventOf<"halt">, logFile: string): void {
    this.#halt = halt;
    this.#out.hide();
    for (const line of ["", ...haltLines(halt, logFile, this.#c)]) this.#out.print(line && `  ${line}`);
    const place = this.#start.places?.[halt.step - 1];
    if (place)
      this.note(
        this.#start.rerun ? "Sentence" : "Step",
        `${shortPath(place.file)}:${place.line}  ${this.#start.goals?.[halt.step - 1]}`,
      );
  }

  #onEnd({ status, ms, usage, warnings }: EventOf<"end">, logFile: string): void {
    const c = this.#c;
    this.#out.hide();
    this.#warn(warnings);
    const paint = { passed: c.green, unverified: c.yellow, failed: c.red, broken: c.magenta }[status];
    const odd = [...this.#counts].filter(([outcome]) => outcome !== "passed").map(([outcome, n]) => `${n} ${outcome}`);
    const tokens = (usage.input_tokens ?? 0) + (usage.output_tokens ?? 0);
    const facts = [
      ...(this.#halt ? [`at step ${this.#halt.step} of ${this.#start.steps}`] : odd),
      duration(ms),
      `judged by ${this.#start.judge}`,
      ...(usage.calls ? [`${plural(usage.calls, "call")}, ${plural(tokens, "token")}`] : []),
    ];
    this.#out.print(`\n${paint(c.bold(status))}  ${facts.join(", ")}`);
    this.note("Log", shortPath(logFile));
  }

  #next(step: number, outcome: string): void {
    this.#count(outcome);
    if (step < this.#start.steps) this.#live(this.#title(step + 1));
    else this.#out.hide();
  }

  #count(what: string): void {
    this.#counts.set(what, (this.#counts.get(what) ?? 0) + 1);
  }

  #live(text: string, restart = true): void {
    if (restart) this.#stepSince = performance.now();
    this.#out.show(() => `${text}  ${duration(performance.now() - this.#stepSince)}`);
  }

  #title(step: number): string {
    const goals = (this.#start.goals ?? []).map(oneLine);
    const width = Math.min(WIDEST_GOAL, Math.max(0, ...goals.map((goal) => goal.length)));
    return `${String(step).padStart(String(this.#start.steps).length)} ${(goals[step - 1] ?? "").padEnd(width)}`;
  }

  #warn(warnings: string[] = []): void {
    for (const warning of warnings) this.#out.print(`    ${this.#c.yellow(`warning: ${oneLine(warning)}`)}`);
  }
}

function tryOf(event: { try: number }): string {
  return event.try > 1 ? `  try ${event.try}` : "";
}
