import type { Summary } from "../../outputs/summary.js";
import { shortPath } from "../../outputs/terminal/style.js";
import type { Terminal } from "../../outputs/terminal/terminal.js";
import { shellLine } from "../../text.js";
import type { RunFlags } from "./command.js";
import { programWords, rerunOf } from "./rerun.js";

/** Says how to resume a run that halted, and how to stop a desktop that was kept. */
export function sayWhatNext(
  terminal: Terminal,
  flags: RunFlags,
  { stepfile, start, halt }: Summary,
  kept?: string,
): void {
  const isUp = Boolean(kept ?? flags.display);
  const again = rerunOf(flags.cua ? flags : { ...flags, display: kept ?? flags.display });
  const run = again.box ? ["cuestep", "box", "run"] : [...programWords(), "run"];
  const from = [shortPath(start?.rerun ?? stepfile), "--from-step", String(halt?.step ?? 1)];
  if (halt || kept)
    terminal.note("Resume", shellLine([...run, ...from, ...again.flags, ...(flags.keep ? ["--keep"] : [])]));
  if (halt && halt.step > 1 && !isUp) {
    const fresh = flags.cua ? "An app that this run started is now stopped" : "That starts a fresh desktop";
    terminal.note("", `${fresh}. To resume on the one that halted, run with --keep.`);
  }
  if (kept && !again.box) terminal.note("Stop", shellLine([...programWords(), "stop", kept]));
}
