import { existsSync, renameSync, writeFileSync } from "node:fs";
import * as z from "zod";
import { UsageError, messageOf } from "../../base/errors.js";
import { Halt } from "../../base/halt.js";
import { readText } from "../../base/read-text.js";

const VERSION = 1;

const lines = z.array(z.string());
const probability = z.number().min(0).max(1);
const question = { cues: lines, screen: lines };
const answer = z.discriminatedUnion("ask", [
  z.object({
    ask: z.literal("pick"),
    table: lines,
    tried: lines,
    ...question,
    id: z.string(),
    confidence: probability,
  }),
  z.object({ ask: z.literal("score"), ...question, p: probability.nullable() }),
]);
const lockfile = z.object({
  version: z.literal(VERSION),
  judge: z.enum(["jev", "cues", "openai"]),
  model: z.string().optional(),
  steps: z.array(z.object({ goal: z.string(), hash: z.string(), answers: z.array(answer) })),
});

export type Lockfile = z.infer<typeof lockfile>;
export type LockedStep = Lockfile["steps"][number];
export type Answer = z.infer<typeof answer>;

export function lockfileOf(stepfile: string): string {
  return stepfile.replace(/\.\w+$/, ".lock.json");
}

export function readLockfile(file: string): Lockfile | undefined {
  if (!existsSync(file)) return undefined;
  const refuse = (why: string): UsageError => new UsageError(`The lockfile ${file} ${why}`);
  const again = "Delete it, and run with --lock to write it again.";
  let json: { version?: unknown } | null;
  try {
    json = JSON.parse(readText(file)) as typeof json;
  } catch (error) {
    throw refuse(`cannot be read (${messageOf(error)}). ${again}`);
  }
  if (Number(json?.version) > VERSION) throw refuse(`has version ${Number(json?.version)}, and needs a newer cuestep.`);
  const { data, error } = lockfile.safeParse(json);
  if (data) return data;
  throw refuse(`is damaged at "${error.issues[0]!.path.join(".")}" (${error.issues[0]!.message}). ${again}`);
}

/** Leaves the file untouched if it says this already, whatever line ends a checkout gave it. */
export function writeLockfile(file: string, judge: string, steps: LockedStep[], model?: string): void {
  const content = lockfile.parse({ version: VERSION, judge, model, steps });
  if (JSON.stringify(readLockfile(file)) === JSON.stringify(content)) return;
  try {
    // Another worker may be reading it.
    const draft = `${file}.${process.pid}.tmp`;
    writeFileSync(draft, `${JSON.stringify(content, null, 2)}\n`);
    renameSync(draft, file);
  } catch (error) {
    throw new Halt("setup", `The lockfile ${file} could not be written: ${messageOf(error)}`);
  }
}
