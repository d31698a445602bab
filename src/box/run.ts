import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { UsageError, messageOf } from "../base/errors.js";
import { EXIT } from "../base/exit-codes.js";
import { archiveOf } from "./archive.js";
import type { Box } from "./box.js";
import { Job } from "./job.js";
import { projectFiles, sendable } from "./project.js";

const RUN_VARIABLES = /^(TYPESAFE_|SENTRY_DSN$|FROM_STEP$|CUESTEP_SUITE_ID$)/;
const SIGNALS = { SIGINT: 130, SIGTERM: 143 } as const;
const VERDICTS: unknown[] = [...Object.values(EXIT), ...Object.values(SIGNALS)];

const WRITES_HERE = "what it writes would stay on the box. Use `cuestep box tunnel -- cuestep run ...`";
const REFUSED: Record<string, string> = {
  "--cua": "the box is the desktop",
  "--vnc": "the box is the desktop",
  "--display": "the box is the desktop",
  "--size": "the box has one size. Use `cuestep box up --size`",
  "--secrets-dir": "the box has its own. Use `cuestep box secret`",
  "--junit": "its file would stay on the box. Afterwards, use `cuestep report runs -o junit.xml`",
  "--watch": "the box has only a copy of your files. Use `cuestep box tunnel -- cuestep run ...`",
  "--lock": WRITES_HERE,
  "--save-home": WRITES_HERE,
  "--update-snapshots": WRITES_HERE,
};
/** Their values are patterns, even where a file has the same name. */
const TAKES_TEXT = ["--grep", "--grep-invert", "--tag"];

export interface JobFlags {
  runsDir: string;
  record: boolean;
  env?: string[];
  include: string[];
}

/** Gives the exit code of `cuestep run` on the box. */
export async function run(
  box: Box,
  args: string[],
  flags: JobFlags,
  secrets: ReadonlyMap<string, string>,
): Promise<number> {
  const record = flags.record && !args.includes("--record-failures") ? ["--record"] : [];
  const job = new Job(box, randomBytes(6).toString("hex"), flags.runsDir);
  const words = box.inside(job.words("run", ...record, ...portable(args)));
  const variables = variablesOf(box, flags, secrets);
  const files = await projectFiles(flags.runsDir, flags.include);

  await job.locate("receive", archiveOf(`${files.length} files of this folder`, ".", files));
  if (box.host.pretends(words, [...variables.keys()].join(", "))) return job.bringBack().then(() => EXIT.passed);
  const { status, stdout } = await follow(box, job, words, variables);
  await job.bringBack().catch((error: unknown) => {
    const advice = `The runs are still on the box. To bring them back: cuestep box fetch ${job.id}`;
    throw new Error(`${messageOf(error)}\n${advice}`);
  });
  if (!VERDICTS.includes(status)) throw box.host.failure(["cuestep", "run"], status, "");
  process.stdout.write(job.localize(stdout, "json"));
  return status!;
}

async function follow(
  box: Box,
  job: Job,
  words: string[],
  variables: Map<string, string>,
): Promise<{ status: number | null; stdout: string }> {
  const { child, ended } = box.host.start(words);
  // It stays open: its end tells the box to interrupt the run.
  child.stdin.write(`${[...variables].map(([name, value]) => `${name}=${value}\0`).join("")}\0`);
  let interrupted: number | undefined;
  for (const [signal, code] of Object.entries(SIGNALS)) {
    process.once(signal, () => {
      interrupted = code;
      box.say("Interrupting the run, then bringing it back.");
      child.stdin.end();
    });
  }
  createInterface({ input: child.stderr }).on("line", (line) => box.say(job.localize(line, "text")));
  const [status, stdout] = await Promise.all([ended, text(child.stdout)]);
  return { status: interrupted ?? status, stdout };
}

function portable(args: string[]): string[] {
  return args.map((arg, index) => {
    const flag = arg.split("=")[0]!;
    if (TAKES_TEXT.includes(args[index - 1] ?? "")) return arg;
    if (Object.hasOwn(REFUSED, flag)) throw new UsageError(`box run does not take ${flag}: ${REFUSED[flag]}.`);
    if (arg.startsWith("-") || !existsSync(arg)) return arg;
    return sendable(arg).replace(/^-/, "./-");
  });
}

function variablesOf(box: Box, { env = [] }: JobFlags, secrets: ReadonlyMap<string, string>): Map<string, string> {
  const usual = Object.entries(process.env).filter(([name]) => RUN_VARIABLES.test(name)) as [string, string][];
  const named = env.map((each): [string, string] => {
    const [name = "", value = process.env[name] ?? secrets.get(name)] = each.split(/=(.*)/s);
    if (value === undefined) throw new UsageError(`--env ${name}: that variable is not set.`);
    return [name, value];
  });
  const { host, name, sshConfig } = box.flags;
  const where = [...(host ? ["--host", host] : []), ...(sshConfig ? ["--ssh-config", sshConfig] : []), "--name", name];
  return new Map([...usual, ...secrets, ...named, ["CUESTEP_BOX_FLAGS", JSON.stringify(where)]]);
}
