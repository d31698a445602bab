import path from "node:path";
import { noUsage } from "../judge/judge.js";
import { LogWriter } from "../log/writer.js";
import type { Header } from "../runner/run-journey.js";
import { judgeNameOf } from "./judging.js";
import type { RunRequest } from "./lane.js";
import type { RunUpdate } from "./reporter.js";
import type { RunFlags } from "./settings.js";

export function openLog(
  request: RunRequest,
  flags: RunFlags,
  onUpdate: (update: RunUpdate) => void,
  mask: (text: string) => string,
): LogWriter {
  const writer: LogWriter = new LogWriter(flags.runsDir, path.parse(request.file).name, {
    mask,
    onEvent: (event) => onUpdate({ kind: "event", event, log: writer.file }),
  });
  return writer;
}

export function headerOf({ file, name, line, slot }: RunRequest): Header {
  const rerun = line === undefined ? undefined : `${file}:${line}`;
  return { stepfile: file, name, rerun, suite: slot, role: slot ? undefined : "home" };
}

/** Gives a run that could not start a log like any other's, so that no output and no merge can overlook it. */
export function logBlocked(
  request: RunRequest,
  detail: string,
  flags: RunFlags,
  onUpdate: (update: RunUpdate) => void,
): void {
  const writer = openLog(request, flags, onUpdate, (text) => text);
  writer.write({ event: "start", ...headerOf(request), steps: 0, judge: judgeNameOf(flags) });
  writer.write({ event: "halt", step: 1, reason: "setup", detail, p: null, screen: "", shot: null });
  writer.write({ event: "end", status: "broken", ms: 0, usage: noUsage() });
}
