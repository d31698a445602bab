import path from "node:path";
import type { Command } from "commander";
import { abortable } from "../../clock.js";
import { StepHost } from "../../dsl/host/step-host.js";
import { UsageError } from "../../errors.js";
import { Terminal } from "../../outputs/terminal/terminal.js";
import { discover } from "../../suite/discover.js";
import { exitCodeOf, worst } from "../exit-codes.js";
import type { RunFlags } from "./command.js";
import { listenForInterrupts } from "./interrupts.js";
import { plan, type Plan } from "./plan.js";
import type { RunResult } from "./run-one.js";

/** Validates every journey, then runs each in turn. Gives the exit code. */
export async function runAll(
  names: string[],
  flags: RunFlags,
  secretVariables: ReadonlyMap<string, string>,
  command: Command,
): Promise<number> {
  const files = discover(names);
  if (flags.fromStep && files.length > 1) throw new UsageError("--from-step (or FROM_STEP) takes one journey.");
  const interrupts = listenForInterrupts();
  const terminal = new Terminal(process.stderr, process.env);
  const plans: Plan[] = [];
  const runs: RunResult[] = [];
  const newHost = (): StepHost =>
    new StepHost((line) => terminal.print(plans.reduce((text, { secrets }) => secrets.maskOutput(text), line)));

  // The host starts first, so that it loads the step file while this process loads the reader.
  let host = newHost();
  const [{ Readers }, { runOne }] = await Promise.all([import("./readers.js"), import("./run-one.js")]);
  const readers = new Readers(files.map((file) => path.dirname(file)));
  const load = async (file: string): Promise<Plan> =>
    plan(file, await abortable(host.load(file), interrupts.first), flags, secretVariables);
  try {
    for (const file of files) plans.push(await load(file));
    for (const { journey } of plans) readers.check(journey.app?.lang);
    for (let each of plans) {
      if (interrupts.first.aborted) break;
      if (plans.length > 1) {
        // Each journey gets a process that no other step file has run in.
        await host.close();
        host = newHost();
        each = await load(each.file);
      }
      if (runs.length > 0) terminal.print("");
      const reader = await readers.get(each.journey.app?.lang);
      runs.push(await runOne(each, host, reader, { flags, command, terminal, interrupts }));
    }
  } catch (error) {
    if (error !== interrupts.first.reason) throw error;
    terminal.print("Interrupted while loading a step file.");
  } finally {
    await Promise.all([host.close(), readers.close()]);
  }

  const status = worst([...runs.map((run) => run.status), ...(runs.length < files.length ? ["broken" as const] : [])]);
  if (files.length > 1) terminal.print(`\n${summary(runs, files.length)}`);
  if (flags.json) process.stdout.write(`${JSON.stringify({ status, runs })}\n`);
  return interrupts.exitCode ?? exitCodeOf(status, flags.strict ?? false);
}

function summary(runs: RunResult[], planned: number): string {
  const counts = new Map<string, number>();
  for (const { status } of runs) counts.set(status, (counts.get(status) ?? 0) + 1);
  if (runs.length < planned) counts.set("not run", planned - runs.length);
  return `${planned} journeys: ${[...counts].map(([status, count]) => `${count} ${status}`).join(", ")}`;
}
