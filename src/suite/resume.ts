import { shortPath } from "../base/paths.js";
import { shellLine } from "../base/text.js";
import { namedDesktop } from "../desktop/registry.js";
import type { Summary } from "../outputs/summary.js";
import type { Terminal } from "../outputs/terminal/terminal.js";
import { programWords, rerunOf } from "./rerun.js";
import type { RunFlags } from "./settings.js";

/** Says how to resume a run that halted, and how to stop a desktop that was kept. */
export function sayWhatNext(
  terminal: Terminal,
  flags: RunFlags,
  { stepfile, start, halt }: Summary,
  kept?: string,
): void {
  const { isRemote, lacks } = namedDesktop(flags)?.kind ?? {};
  const isUp = Boolean(kept ?? flags.display ?? lacks?.includes("app"));
  const again = rerunOf(isRemote ? flags : { ...flags, display: kept ?? flags.display });
  const run = again.box ? ["cuestep", "box", "run"] : [...programWords(), "run"];
  const from = [shortPath(start?.rerun ?? stepfile), "--from-step", String(halt?.step ?? 1)];
  if (halt || kept)
    terminal.note("Resume", shellLine([...run, ...from, ...again.flags, ...(flags.keep ? ["--keep"] : [])]));
  if (halt && halt.step > 1 && !isUp) {
    const fresh = isRemote ? "An app that this run started is now stopped" : "That starts a fresh desktop";
    terminal.note("", `${fresh}. To resume on the one that halted, run with --keep.`);
  }
  if (kept && !again.box) terminal.note("Stop", shellLine([...programWords(), "stop", kept]));
}
