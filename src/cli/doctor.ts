import { Option, type Command } from "commander";
import { UsageError } from "../base/errors.js";
import { EXIT } from "../base/exit-codes.js";
import { oneLine, plural } from "../base/text.js";
import type { Checked } from "../doctor/checks.js";
import type { ExamResult } from "../doctor/exam.js";
import { JUDGE_NAMES, type JudgeName } from "../judge/index.js";
import { StatusLine } from "../outputs/terminal/status-line.js";
import { coloursFor } from "../outputs/terminal/style.js";
import { redactorOf } from "../secrets/redactor.js";
import { judgeModelOption, judgeTimeoutOption, printJson, secretsDirOption } from "./flags.js";

interface DoctorFlags {
  lang: string;
  secretsDir: string;
  judge?: JudgeName;
  judgeModel?: string;
  judgeTimeout: number;
  json?: boolean;
}

interface Examined {
  checks: Checked[];
  exam?: ExamResult;
}

export function addDoctor(program: Command, variables: ReadonlyMap<string, string>): void {
  program
    .command("doctor")
    .description("check this machine or a judge, and say how to mend what is wrong")
    .option("--lang <codes>", "the languages that your journeys read, such as eng+fra", "eng")
    .addOption(new Option("--judge <name>", "try this judge on questions with known answers").choices(JUDGE_NAMES))
    .addOption(judgeModelOption())
    .addOption(judgeTimeoutOption())
    .addOption(secretsDirOption())
    .option("--json", "print the result as one JSON value")
    .action(async (flags: DoctorFlags) => {
      const { checks, exam } = await examine(flags, variables);
      const faults = checks.filter(({ status }) => status === "fail").length;
      process.exitCode = faults > 0 ? EXIT.failed : EXIT.passed;
      if (flags.json) return printJson({ ok: faults === 0, checks, exam });
      print({ checks, exam });
      const ofMachine = faults > 0 ? `${plural(faults, "fault")} to mend.` : "Ready to run journeys.";
      process.stdout.write(`\n${exam ? verdictOf(exam) : ofMachine}\n`);
    });
}

function verdictOf({ mistakes }: NonNullable<Examined["exam"]>): string {
  const count = (kind: string): number => mistakes.filter(({ mistake }) => mistake === kind).length;
  if (count("false-pass") > 0) return "It passes untrue claims, so do not rely on its score.";
  const halts = count("false-halt");
  return halts > 0
    ? `It passed no untrue claim, but would have halted ${plural(halts, "working step")}.`
    : "It passed no untrue claim.";
}

async function examine(flags: DoctorFlags, variables: ReadonlyMap<string, string>): Promise<Examined> {
  const { lang, judge, judgeModel: model, judgeTimeout: timeoutMs } = flags;
  const sources = { dir: flags.secretsDir, variables };
  if (!judge && model) throw new UsageError("--judge-model needs --judge.");
  if (!judge) return { checks: await (await import("../doctor/doctor.js")).examine(lang, sources) };
  const { checkJudge } = await import("../doctor/judge-checks.js");
  const line = new StatusLine(process.stderr, process.env);
  const options = { model, timeoutMs, mask: redactorOf(sources).maskOutput };
  return checkJudge(judge, options, (asked, all) => line.show(`Question ${asked + 1} of ${all}`)).finally(() =>
    line.hide(),
  );
}

function print({ checks, exam }: Examined): void {
  const c = coloursFor(process.stdout, process.env);
  for (const { mistake, kind, app, asked, answer } of exam?.mistakes ?? [])
    process.stdout.write(`  ${mistake}  ${asked} ${c.dim(oneLine(`(${app}, ${kind}: ${answer})`))}\n`);
  const marks = { ok: c.green("✓"), warn: c.yellow("!"), fail: c.red("✗") };
  const width = Math.max(...checks.map(({ name }) => name.length));
  for (const { name, status, detail, fix } of checks) {
    process.stdout.write(`${marks[status]} ${oneLine(name).padEnd(width)}  ${oneLine(detail)}\n`);
    if (fix) process.stdout.write(`${" ".repeat(width + 4)}${c.bold(fix)}\n`);
  }
}
