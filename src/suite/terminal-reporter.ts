import { annotations } from "../outputs/github.js";
import type { Suite } from "../outputs/summary.js";
import { Terminal } from "../outputs/terminal/terminal.js";
import type { Reporter, RunUpdate } from "./reporter.js";
import { sayWhatNext } from "./resume.js";
import type { RunFlags } from "./settings.js";

/** Shows a suite's runs on stderr. With `flags`, it also says how to resume each one that halts. */
export function terminalReporter(flags?: RunFlags): Reporter {
  const terminal = new Terminal(process.stderr, process.env);
  const since = performance.now();
  let shown = 0;
  const show = (update: RunUpdate): void => {
    if (update.kind === "output") terminal.print(update.line);
    if (update.kind === "abandoned") terminal.abandon(update.cause);
    if (update.kind !== "event") return;
    if (update.event.event === "start" && shown++ > 0) terminal.print("");
    terminal.show(update.event, update.log);
  };
  return {
    notice: (line) => terminal.print(line),
    progress: (done, total) => terminal.progress(`${done} of ${total} runs done`),
    finish: () => terminal.finish(),

    beginRun(inParallel) {
      // Runs that are under way at once are each shown only when they have ended.
      const held: RunUpdate[] = [];
      return {
        update: (update) => (inParallel ? void held.push(update) : show(update)),
        end(run) {
          held.forEach(show);
          if (flags) sayWhatNext(terminal, flags, run, run.display);
        },
      };
    },

    end(suite) {
      if (suite.runs.length !== 1 || suite.notRun.length + suite.faults.length > 0) {
        terminal.print("");
        terminal.summarise(suite, performance.now() - since);
      }
      annotate(suite);
    },
  };
}

/** In GitHub Actions, pins each halt and warning to its line. */
export function annotate(suite: Suite): void {
  const { GITHUB_ACTIONS, GITHUB_WORKSPACE = "." } = process.env;
  if (GITHUB_ACTIONS !== "true") return;
  for (const line of annotations(suite, GITHUB_WORKSPACE)) process.stderr.write(`${line}\n`);
}
