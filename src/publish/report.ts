import path from "node:path";
import { UsageError } from "../base/errors.js";
import { writeOutput } from "../base/write-output.js";
import { logsIn } from "../log/folder.js";
import { FORMATS } from "../outputs/formats.js";
import { merge } from "../outputs/merge.js";
import { readStory, type Story } from "../outputs/story.js";
import type { Suite } from "../outputs/summary.js";
import { Terminal } from "../outputs/terminal/terminal.js";
import { annotate } from "../suite/terminal-reporter.js";

export interface ReportFlags {
  output?: string;
  history: string[];
  mediaUrl?: string;
  strict?: boolean;
}

/** Merges logs into one suite, sums it up on stderr, and writes the report that is asked for. */
export async function report(places: string[], { output, history, mediaUrl, strict }: ReportFlags): Promise<Suite> {
  const kind = FORMATS[path.extname(output ?? "").toLowerCase()];
  if (output !== undefined && !kind) {
    const endings = new Intl.ListFormat("en", { type: "disjunction" }).format(Object.keys(FORMATS));
    throw new UsageError(`Cannot write ${output}: a report's name ends in ${endings}.`);
  }
  const suiteIn = (some: string[]): Suite<Story> => merge(logsIn(some).map(readStory));
  const suite = suiteIn(places);
  if (suite.runs.length === 0) throw new UsageError(`No journey's log is in ${places.join(", ")}.`);
  if (kind) {
    const { dir, base: name } = path.parse(output!);
    const { format } = await kind.load();
    const files = await format(suite, { name, history: () => suiteIn(history).runs, mediaUrl, strict });
    for (const [file, content] of files) writeOutput(path.join(dir, file), content);
  }
  new Terminal(process.stderr, process.env).summarise(suite);
  // Each shard has annotated its own runs.
  annotate({ ...suite, runs: [] });
  return suite;
}
