import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { UsageError, explanationOf } from "../base/errors.js";
import { EXIT } from "../base/exit-codes.js";
import { tuneV8 } from "../base/v8.js";
import { packaged } from "../base/paths.js";
import { plain } from "../base/text.js";
import { takeSecretVariables } from "../secrets/load.js";
import { addAuth } from "./auth.js";
import { addAuthor } from "./author.js";
import { addBox } from "./box.js";
import { addCycle } from "./cycle.js";
import { addDoctor } from "./doctor.js";
import { addExplore } from "./explore.js";
import { addExport } from "./export.js";
import { addInit } from "./init.js";
import { addInspect } from "./inspect.js";
import { addLint } from "./lint.js";
import { addMcp } from "./mcp.js";
import { addPrompt } from "./prompt.js";
import { addPrune } from "./prune.js";
import { addRead } from "./read.js";
import { addReport } from "./report.js";
import { addRun } from "./run.js";
import { addShare } from "./share.js";
import { addShip } from "./ship.js";
import { addStop } from "./stop.js";
import { addStudio } from "./studio.js";
import { addVideo } from "./video.js";

/** Runs the command line, and ends the process. */
export async function main(args: string[]): Promise<never> {
  // A closed pipe, as after `| head`, must not cut a run short of its teardown and its log's end.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);
  const { version, description } = JSON.parse(readFileSync(packaged("package.json"), "utf8")) as Record<string, string>;
  const program = new Command("cuestep").description(description!).version(version!).exitOverride();
  tuneV8();
  const secretVariables = takeSecretVariables(process.env);
  addRun(program, secretVariables);
  addLint(program, secretVariables);
  addReport(program);
  addVideo(program);
  addShare(program);
  addShip(program);
  addPrompt(program);
  addCycle(program, secretVariables);
  addMcp(program, secretVariables);
  addInit(program, secretVariables);
  addInspect(program, secretVariables);
  addDoctor(program, secretVariables);
  addPrune(program);
  addRead(program);
  addAuthor(program, secretVariables);
  addExplore(program, secretVariables);
  addStudio(program, secretVariables);
  addExport(program, secretVariables);
  addAuth(program);
  addStop(program);
  addBox(program, secretVariables);
  try {
    await program.parseAsync(args.length > 0 ? args : ["help"], { from: "user" });
  } catch (error) {
    process.exitCode = report(error, args);
  }
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))));
  process.exit();
}

function report(error: unknown, args: string[]): number {
  if (error instanceof CommanderError && error.exitCode === 0) return args.length > 0 ? EXIT.passed : EXIT.noRun;
  const isUsage = error instanceof UsageError || error instanceof CommanderError;
  // Commander has printed its own.
  if (!(error instanceof CommanderError)) process.stderr.write(`error: ${plain(explanationOf(error))}\n`);
  if (args.includes("--json")) {
    process.stdout.write(
      `${JSON.stringify({ status: isUsage ? "error" : "broken", runs: [], error: explanationOf(error) })}\n`,
    );
  }
  return isUsage ? EXIT.noRun : EXIT.broken;
}
