import path from "node:path";
import { noUsage } from "../../judge/judge.js";
import { LogWriter } from "../../log/writer.js";
import type { Header } from "../../runner/journey.js";
import type { RunFlags } from "./command.js";
import type { Job, News } from "./job.js";
import { judgeNameOf } from "./judging.js";

export function openLog(
  job: Job,
  flags: RunFlags,
  tell: (news: News) => void,
  mask: (text: string) => string,
): LogWriter {
  const writer: LogWriter = new LogWriter(flags.runsDir, path.parse(job.file).name, {
    mask,
    onEvent: (event) => tell({ kind: "event", event, log: writer.file }),
  });
  return writer;
}

export function headerOf({ file, name, line, slot }: Job): Header {
  const rerun = line === undefined ? undefined : `${file}:${line}`;
  return { stepfile: file, name, rerun, suite: slot, role: slot ? undefined : "home" };
}

/** Gives a run that could not start a log like any other's, so that no output and no merge can overlook it. */
export function logBlocked(job: Job, detail: string, flags: RunFlags, tell: (news: News) => void): void {
  const writer = openLog(job, flags, tell, (text) => text);
  writer.write({ event: "start", ...headerOf(job), steps: 0, judge: judgeNameOf(flags) });
  writer.write({ event: "halt", step: 1, reason: "setup", detail, p: null, screen: "", shot: null });
  writer.write({ event: "end", status: "broken", ms: 0, usage: noUsage() });
}
