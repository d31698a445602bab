import type { Command } from "commander";
import { whyNotRunnable } from "../../process/programs.js";
import { shortPath } from "../../outputs/terminal/style.js";

/** The flags that a resumed run needs again. */
const CARRIED = ["judge", "mock", "judgeTimeout", "runsDir", "secretsDir", "strict", "keep"];

/** How the user called cuestep, so that a printed command can be pasted. */
export function programWords(): string[] {
  const script = process.argv[1] ?? "";
  if (script.endsWith("agent.ts")) return ["npx", "tsx", shortPath(script)];
  if (process.env.npm_execpath) return ["npx", "cuestep"];
  return whyNotRunnable("cuestep", process.env.PATH) ? [script] : ["cuestep"];
}

export function resumeCommand(command: Command, file: string, step: number, display?: string): string {
  const carried = command.options.flatMap((option) => {
    const name = option.attributeName();
    if (command.getOptionValueSource(name) !== "cli") return [];
    const value = command.getOptionValue(name) as string | number | true | { width: number; height: number };
    if (typeof value === "object") return display ? [] : [option.long!, `${value.width}x${value.height}`];
    if (!CARRIED.includes(name)) return [];
    return value === true ? [option.long!] : [option.long!, String(value)];
  });
  const where = display ? ["--display", display] : [];
  return shellLine([...programWords(), "run", shortPath(file), "--from-step", String(step), ...where, ...carried]);
}

export function shellLine(words: string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}
