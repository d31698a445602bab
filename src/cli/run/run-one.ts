import path from "node:path";
import type { Command } from "commander";
import { clock } from "../../clock.js";
import { X11Desktop } from "../../desktop/x11/x11-desktop.js";
import type { Hooks } from "../../dsl/journey.js";
import { createJudge, defaultJudge } from "../../judge/index.js";
import type { EventOf, Status } from "../../log/events.js";
import { LogWriter } from "../../log/writer.js";
import { messageOf } from "../../errors.js";
import type { Terminal } from "../../outputs/terminal/terminal.js";
import { runJourney } from "../../runner/journey.js";
import type { Log } from "../../runner/run.js";
import { encodePng } from "../../screen/image.js";
import type { Reader } from "../../screen/types.js";
import type { RunFlags } from "./command.js";
import type { Interrupts } from "./interrupts.js";
import type { Plan } from "./plan.js";
import { programWords, resumeCommand, shellLine } from "./resume.js";

/** One entry of `--json`'s `runs`. */
export interface RunResult {
  stepfile: string;
  status: Status;
  log: string;
  halt?: EventOf<"halt">;
  /** The display that is still up. */
  display?: string;
}

/** What all the runs of one command share. */
export interface Shared {
  flags: RunFlags;
  command: Command;
  terminal: Terminal;
  interrupts: Interrupts;
}

/** Wires a journey to a real desktop, judge and log, and runs it. */
export async function runOne(
  { file, journey, secrets }: Plan,
  hooks: Hooks,
  reader: Reader,
  shared: Shared,
): Promise<RunResult> {
  const { flags, terminal, interrupts } = shared;
  const judgeName = flags.mock ? "mock" : (flags.judge ?? defaultJudge());
  const judge = await createJudge(judgeName, { timeoutMs: flags.judgeTimeout, mask: secrets.mask });

  let halt: RunResult["halt"];
  const writer: LogWriter = new LogWriter(flags.runsDir, path.parse(file).name, {
    mask: secrets.mask,
    onEvent(event) {
      if (event.event === "halt") halt = event;
      terminal.show(event, writer.file);
    },
  });
  const log: Log = {
    runDir: writer.runDir,
    write: (event) => writer.write(event),
    shoot: async (name, frame, blackOut) => writer.attach(`${name}.png`, await encodePng(frame, blackOut)),
  };
  const desktop = new X11Desktop({
    app: journey.app,
    display: flags.display || undefined,
    size: flags.size,
    keep: flags.keep ?? false,
    onAppOutput(output) {
      for (const [stream, text] of Object.entries(output))
        if (text) writer.attach(`app.${stream}.log`, secrets.maskOutput(text));
    },
  });

  const signals = { signal: interrupts.first, impatience: interrupts.second };
  const rules = { fromStep: flags.fromStep || 1, strict: flags.strict ?? false };
  const status = await runJourney(file, journey, {
    desktop,
    reader,
    judge,
    clock,
    log,
    hooks,
    secrets,
    ...signals,
    ...rules,
  }).catch((error: unknown): Status => {
    terminal.abandon(messageOf(error));
    return "broken";
  });
  const result = { stepfile: file, status, log: writer.file, halt, display: desktop.keptDisplay };
  sayWhatNext(result, shared);
  return result;
}

function sayWhatNext({ stepfile, halt, display: kept }: RunResult, { flags, command, terminal }: Shared): void {
  const display = kept ?? (flags.display || undefined);
  if (halt || kept) terminal.note("Resume", resumeCommand(command, stepfile, halt?.step ?? 1, display));
  if (halt && halt.step > 1 && !display) {
    terminal.note("", "That starts a fresh desktop. To resume on the one that halted, run with --keep.");
  }
  if (kept) terminal.note("Stop", shellLine([...programWords(), "stop", kept]));
}
