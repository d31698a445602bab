import type { Command } from "commander";
import { whyNotRunnable } from "../../process/programs.js";
import type { Summary } from "../../outputs/summary.js";
import type { Terminal } from "../../outputs/terminal/terminal.js";
import { shortPath } from "../../outputs/terminal/style.js";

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
function programWords(): string[] {
  const script = process.argv[1] ?? "";
  if (script.endsWith("agent.ts")) return ["npx", "tsx", shortPath(script)];
  if (process.env.npm_execpath) return ["npx", "cuestep"];
  return whyNotRunnable("cuestep", process.env.PATH) ? [script] : ["cuestep"];
}

function resumeCommand(command: Command, file: string, step: number, display?: string): string {
  const carried = command.options.flatMap((option) => {
    const name = option.attributeName();
    if (command.getOptionValueSource(name) !== "cli") return [];
    const value = command.getOptionValue(name) as string | number | true | { width: number; height: number };
    if (!CARRIED.includes(name) && (name !== "size" || display)) return [];
    if (typeof value === "object") return [option.long!, `${value.width}x${value.height}`];
    return value === true ? [option.long!] : [option.long!, String(value)];
  });
  const where = display ? ["--display", display] : [];
  return shellLine([...programWords(), "run", shortPath(file), "--from-step", String(step), ...where, ...carried]);
}

function shellLine(words: string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}

/** Says how to resume a run that halted, and how to stop a desktop that was kept. */
export function sayWhatNext(
  terminal: Terminal,
  command: Command,
  { stepfile, start, halt }: Summary,
  kept?: string,
): void {
  const display = kept ?? (command.getOptionValue("display") as string | undefined);
  if (halt || kept) terminal.note("Resume", resumeCommand(command, start?.rerun ?? stepfile, halt?.step ?? 1, display));
  if (halt && halt.step > 1 && !display) {
    terminal.note("", "That starts a fresh desktop. To resume on the one that halted, run with --keep.");
  }
  if (kept) terminal.note("Stop", shellLine([...programWords(), "stop", kept]));
}
