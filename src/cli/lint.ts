import type { Command } from "commander";
import { EXIT } from "../base/exit-codes.js";
import { shortPath } from "../base/paths.js";
import { oneLine, plural } from "../base/text.js";
import { redactorOf } from "../secrets/redactor.js";
import { secretsDirOption } from "./flags.js";

export function addLint(program: Command, variables: ReadonlyMap<string, string>): void {
  program
    .command("lint")
    .description("find weak steps and plain-text secrets, without starting the app")
    .argument("[journey...]", "journeys, folders or globs", ["steps"])
    .addOption(secretsDirOption())
    .option("--json", "print one JSON array")
    .action(async (names: string[], flags: { secretsDir: string; json?: boolean }) => {
      const { lintAll } = await import("../lint/lint-all.js");
      const { findings, journeys } = await lintAll(names, redactorOf({ dir: flags.secretsDir, variables }));
      const lines = findings.map(({ file, line, step, rule, message }) => {
        return `${shortPath(file)}${line ? `:${line}` : ""}: ${step ? `step ${step}` : "POPUPS"}: ${oneLine(message)} [${rule}]\n`;
      });
      process.stdout.write(flags.json ? `${JSON.stringify(findings)}\n` : lines.join(""));
      process.stderr.write(`${plural(findings.length, "finding")} in ${plural(journeys, "journey")}.\n`);
      process.exitCode = findings.length > 0 ? EXIT.failed : EXIT.passed;
    });
}
