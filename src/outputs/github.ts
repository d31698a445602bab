import path from "node:path";
import { plain } from "../base/text.js";
import { causeOf, isRed, type Suite, type Summary } from "./summary.js";

/** GitHub Actions commands that pin each halt and warning to its step's line. Files are named from `workspace`. */
export function annotations({ runs, faults }: Suite, workspace: string): string[] {
  const at = (run: Summary, step: number | undefined): Record<string, string> => {
    const { file, line } = run.start?.places?.[(step ?? 0) - 1] ?? { file: run.stepfile, line: 1 };
    return { file: path.relative(workspace, file), line: String(line) };
  };
  const ofRuns = runs.flatMap((run) => {
    const warnings = run.warnings.map(({ step, text }) =>
      command("warning", { ...at(run, step), title: run.name }, text),
    );
    if (!isRed(run)) return warnings;
    const { headline, detail } = causeOf(run);
    return [
      command("error", { ...at(run, run.halt?.step), title: `${run.name}: ${run.status}` }, `${headline}\n${detail}`),
      ...warnings,
    ];
  });
  return [...ofRuns, ...faults.map((fault) => command("error", { title: "cuestep" }, fault))];
}

function command(level: string, properties: Record<string, string>, message: string): string {
  const written = Object.entries(properties).map(([name, value]) => `${name}=${encode(value, /[%\n:,]/g)}`);
  return `::${level} ${written.join(",")}::${encode(message, /[%\n]/g)}`;
}

function encode(text: string, special: RegExp): string {
  return plain(text).replaceAll(special, (char) => encodeURIComponent(char));
}

/** In a workflow's log, a line of an app's output or a screen could otherwise be a command to the runner. */
export function defused(text: string): string {
  return text.replaceAll(/^(\s*):(?=:)/gm, "$1: ").replaceAll("##[", "# #[");
}
