import type { Command } from "commander";
import { EXIT } from "../base/exit-codes.js";
import { oneLine, plural } from "../base/text.js";
import { coloursFor } from "../outputs/terminal/style.js";
import { secretsDirOption } from "./flags.js";

export function addDoctor(program: Command, variables: ReadonlyMap<string, string>): void {
  program
    .command("doctor")
    .description("check this machine, and say how to mend what is wrong")
    .option("--lang <codes>", "the languages that your journeys read, such as eng+fra", "eng")
    .addOption(secretsDirOption())
    .option("--json", "print the result as one JSON value")
    .action(async ({ lang, secretsDir, json }: { lang: string; secretsDir: string; json?: boolean }) => {
      const checks = await (await import("../doctor/doctor.js")).examine(lang, { dir: secretsDir, variables });
      const faults = checks.filter(({ status }) => status === "fail").length;
      process.exitCode = faults > 0 ? EXIT.failed : EXIT.passed;
      if (json) return void process.stdout.write(`${JSON.stringify({ ok: faults === 0, checks })}\n`);

      const c = coloursFor(process.stdout, process.env);
      const marks = { ok: c.green("✓"), warn: c.yellow("!"), fail: c.red("✗") };
      const width = Math.max(...checks.map(({ name }) => name.length));
      for (const { name, status, detail, fix } of checks) {
        process.stdout.write(`${marks[status]} ${oneLine(name).padEnd(width)}  ${oneLine(detail)}\n`);
        if (fix) process.stdout.write(`${" ".repeat(width + 4)}${c.bold(fix)}\n`);
      }
      process.stdout.write(faults > 0 ? `\n${plural(faults, "fault")} to mend.\n` : "\nReady to run journeys.\n");
    });
}
