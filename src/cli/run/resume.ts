import type { Command } from "commander";
import { whyNotRunnable } from "../../process/programs.js";
import type { Summary } from "../../outputs/summary.js";
import type { Terminal } from "../../outputs/terminal/terminal.js";
import { shortPath } from "../../outputs/terminal/style.js";
import { shellLine } from "../../text.js";

/** The flags that a resumed run needs again. */
const CARRIED = [
  "judge",
  "mock",
  "judgeTimeout",
  "runsDir",
  "secretsDir",
  "strict",
  "keep",
  "lock",
  "frozen",
  "timeout",
];

/** How the user called cuestep, so that a printed command can be pasted. */
export function programWords(): string[] {
  const script = process.argv[1] ?? "";
  if (script.endsWith("agent.ts")) return ["npx", "tsx", shortPath(script)];
  if (process.env.npm_execpath) return ["npx", "cuestep"];
  return whyNotRunnable("cuestep", process.env.PATH) ? [script] : ["cuestep"];
}

/** Under `box run`, the flags that lead the user's own machine to this box. */
function boxFlags(): string[] | undefined {
  const json = process.env.CUESTEP_BOX_FLAGS;
  return json ? (JSON.parse(json) as string[]) : undefined;
}

/** `where` is the flag that names the desktop, if there is one. */
function resumeCommand(command: Command, file: string, step: number, where: string[]): string {
  const box = boxFlags();
  const carried = command.options.flatMap((option) => {
    const name = option.attributeName();
    if (command.getOptionValueSource(name) !== "cli" || (box && name === "runsDir")) return [];
    const value = command.getOptionValue(name) as string | number | true | { width: number; height: number };
    if (!CARRIED.includes(name) && (name !== "size" || where.length > 0)) return [];
    if (typeof value === "object") return [option.long!, `${value.width}x${value.height}`];
    return value === true ? [option.long!] : [option.long!, String(value)];
  });
  const start = box ? ["cuestep", "box", "run"] : [...programWords(), "run"];
  return shellLine([...start, shortPath(file), "--from-step", String(step), ...(box ?? where), ...carried]);
}

/** Says how to resume a run that halted, and how to stop a desktop that was kept. */
export function sayWhatNext(
  terminal: Terminal,
  command: Command,
  { stepfile, start, halt }: Summary,
  kept?: string,
): void {
  const { cua, display: attached } = command.opts<{ cua?: string; display?: string }>();
  const display = kept ?? attached;
  const where = cua ? ["--cua", cua] : display ? ["--display", display] : [];
  if (halt || kept) terminal.note("Resume", resumeCommand(command, start?.rerun ?? stepfile, halt?.step ?? 1, where));
  if (halt && halt.step > 1 && !display) {
    const fresh = cua ? "An app that this run started is now stopped" : "That starts a fresh desktop";
    terminal.note("", `${fresh}. To resume on the one that halted, run with --keep.`);
  }
  if (kept && !boxFlags()) terminal.note("Stop", shellLine([...programWords(), "stop", kept]));
}
