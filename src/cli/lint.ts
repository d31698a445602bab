import type { Command } from "commander";
import { UsageError } from "../errors.js";
import type { Finding } from "../lint/lint.js";
import { oneLine, shortPath } from "../outputs/terminal/style.js";
import { redactorOf } from "../secrets/redactor.js";
import type { Secrets } from "../secrets/secrets.js";
import { plural } from "../text.js";
import { EXIT } from "./exit-codes.js";
import { secretsDirOption } from "./flags.js";

export function addLint(program: Command, variables: ReadonlyMap<string, string>): void {
  program
    .command("lint")
    .description("find weak steps and plain-text secrets, without starting the app")
    .argument("[journey...]", "journeys, folders or globs", ["steps"])
    .addOption(secretsDirOption())
    .option("--json", "print one JSON array")
    .action(async (names: string[], flags: { secretsDir: string; json?: boolean }) => {
      const { findings, journeys } = await lintAll(names, redactorOf({ dir: flags.secretsDir, variables }));
      const lines = findings.map(({ file, line, step, rule, message }) => {
        return `${shortPath(file)}${line ? `:${line}` : ""}: ${step ? `step ${step}` : "POPUPS"}: ${oneLine(message)} [${rule}]\n`;
      });
      process.stdout.write(flags.json ? `${JSON.stringify(findings)}\n` : lines.join(""));
      process.stderr.write(`${plural(findings.length, "finding")} in ${plural(journeys, "journey")}.\n`);
      process.exitCode = findings.length > 0 ? EXIT.failed : EXIT.passed;
    });
}

export async function lintAll(
  names: string[],
  { mask, values }: Secrets,
): Promise<{ findings: Finding[]; journeys: number }> {
  const [{ Survey }, { discover }, { lint }] = await Promise.all([
    import("./survey.js"),
    import("../suite/discover.js"),
    import("../lint/lint.js"),
  ]);
  const say = (line: string): void => void process.stderr.write(`${oneLine(mask(line))}\n`);
  const files = discover(names, say);
  const survey = new Survey(say);
  const entries = await survey.loadAll(files).finally(() => survey.close());
  const findings = entries.flatMap(({ file, journey, crash }) => {
    if (!journey) throw new UsageError(crash);
    return lint(file, journey, values).map((finding) => ({ ...finding, message: mask(finding.message) }));
  });
  // A shared step is reported once, however many journeys use it.
  const places = findings.map(({ file, line, step, message }) => JSON.stringify([file, line ?? step, message]));
  return { findings: findings.filter((_, at) => places.indexOf(places[at]!) === at), journeys: entries.length };
}
