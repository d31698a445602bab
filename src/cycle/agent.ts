import * as z from "zod";
import { shellLine } from "../base/text.js";
import type { Done } from "./shell.js";

/** The object that `claude -p --output-format json` prints. */
const claudeResult = z.object({
  type: z.literal("result").optional(),
  subtype: z.string().optional(),
  is_error: z.boolean(),
  result: z.string().optional(),
  errors: z.array(z.string()).optional().catch(undefined),
  session_id: z.string().optional(),
  num_turns: z.number().optional(),
  total_cost_usd: z.number().optional(),
});

export interface Answer {
  /** What the agent said at the end. */
  text: string;
  session?: string;
  turns?: number;
  /** For its whole session so far. */
  cost?: number;
  fault?: { kind: "missing" | "timeout" | "failed" | "cost"; text: string };
}

export interface ClaudeOptions {
  maxTurns: number;
  /** In US dollars. */
  budget: number;
  /** An earlier round's session, to go on with. */
  session?: string;
  /** Folders that it may use besides the working one. */
  folders: string[];
  /** Shell commands that it may run. */
  commands?: string[];
}

/** One command of a line that may have several. A quoted operator, or the & of 2>&1, parts nothing. */
const ONE_COMMAND = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|>&|[^'"\\&|;\n])+/gs;

/** Claude Code, headless. It may edit files, and run only `commands` and what the user's own settings allow. */
export function claudeCommand({ maxTurns, budget, session, folders, commands = [] }: ClaudeOptions): string {
  const rules = [...new Set(commands.flatMap(rulesFor))];
  return shellLine([
    ...["claude", "-p", "--output-format", "json", "--permission-mode", "acceptEdits"],
    ...["--max-turns", String(maxTurns), "--max-budget-usd", String(Math.ceil(budget * 1e4) / 1e4)],
    ...(session ? ["--resume", session] : []),
    ...folders.flatMap((folder) => ["--add-dir", folder]),
    ...(rules.length > 0 ? ["--allowedTools", ...rules] : []),
  ]);
}

/** Claude Code wants a rule for each command of a line. In a rule, a `*` or a bracket would allow more than that line. */
export function rulesFor(line: string): string[] {
  if (/[*()]/.test(line)) return [];
  const commands = (line.match(ONE_COMMAND) ?? []).map((command) => command.trim());
  return commands.filter((command) => command !== "").map((command) => `Bash(${command})`);
}

/** Any agent that ends with an object like Claude Code's is understood as that is. */
export function answerOf({ stdout, stderr, fault }: Done): Answer {
  const said = [stdout, stdout.trimEnd().split("\n").at(-1)!].map(resultIn).find(Boolean);
  if (!said) {
    const lastWords = (stderr.trim() || stdout.trim()).split("\n").slice(-3).join(" ").slice(-400);
    return { text: stdout, fault: fault && { ...fault, text: `${fault.text}${lastWords && `: ${lastWords}`}` } };
  }
  const { result = "", errors = [], subtype, is_error } = said;
  const answer = { text: result, session: said.session_id, turns: said.num_turns, cost: said.total_cost_usd };
  if (subtype === "error_max_budget_usd")
    return { ...answer, fault: { kind: "cost", text: "spent all of --max-cost" } };
  if (subtype === "error_max_turns") return { ...answer, fault: { kind: "failed", text: "used all of its turns" } };
  if (!is_error) return { ...answer, fault };
  return {
    ...answer,
    fault: {
      kind: "failed",
      text: `reported an error: ${[result, ...errors].join(" ").trim().slice(0, 400) || subtype}`,
    },
  };
}

function resultIn(text: string): z.infer<typeof claudeResult> | undefined {
  try {
    // With --verbose it prints every message, and the result last.
    return claudeResult.safeParse([JSON.parse(text) as unknown].flat().at(-1)).data;
  } catch {
    return undefined;
  }
}

/** What an agent asks a person to do. An agent that echoes its prompt has not asked for what that says. */
export function handoffsIn(text: string, prompt: string): string[] {
  const asked = (source: string): string[] =>
    [...source.matchAll(/^[ \t>*_`#\d.)-]*ME[*_`]*:[*_`]*[ \t]*(.*)$/gm)].map(([, what]) => what!.trim());
  const echoed = asked(prompt);
  return asked(text).filter((what) => !echoed.includes(what) && !/^(none|nothing|n\/a)\W*$/i.test(what));
}
