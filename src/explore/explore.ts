import path from "node:path";
import { messageOf } from "../base/errors.js";
import { Halt } from "../base/halt.js";
import { shortPath } from "../base/paths.js";
import { oneLine, plural } from "../base/text.js";
import type { Interrupts } from "../suite/settings.js";
import type { Atlas } from "./atlas.js";
import { coverageOf } from "./coverage.js";
import { prepare, type Exploring, type Progress } from "./exploring.js";
import { FAULT_KINDS, GRAVE, headlineOf, type FaultKind } from "./faults/fault.js";
import { Findings, type Finding } from "./findings.js";
import type { ExploreFlags } from "./flags.js";
import { proveFlows, type Flow } from "./flows.js";
import { Replays } from "./replays.js";
import { flowsFromSource } from "./source/agent.js";
import { unseenStrings } from "./source/strings.js";
import { survey } from "./survey.js";
import { areasOf } from "./write/areas.js";
import { writeOutputs } from "./write/outputs.js";

/** What `--json` prints. */
export interface ExploreResult {
  status: "passed" | "failed";
  flows: { name: string; area: string; stepfile: string }[];
  findings: { kind: FaultKind; detail: string; stepfile: string; replayed?: false }[];
  report: string;
}

/** Maps an app, and writes its flows, its findings and a report. Throws a UsageError, or a `Halt` if it never starts. */
export async function explore(
  words: string[],
  given: ExploreFlags,
  secretVariables: ReadonlyMap<string, string>,
  interrupts: Interrupts,
  progress: Progress,
): Promise<ExploreResult> {
  const exploring = await prepare(words, given, secretVariables, interrupts, progress);
  const { flags, app, folder, secrets, say } = exploring;
  const { atlas, cutShort } = await survey(exploring).catch((error: unknown) => {
    const isLate = error === exploring.interrupts.signal.reason && !interrupts.signal.aborted;
    if (isLate) throw new Halt("timeout", "The app had not started when --max-time was up.");
    throw error instanceof Halt ? new Halt(error.reason, secrets.maskOutput(error.message)) : error;
  });
  const { flows, findings } = await replayAll(atlas, exploring);

  const warnings: string[] = [];
  const unseen = flags.source ? await unseenStrings(flags.source, atlas.texts, [folder.root]) : undefined;
  if (flags.agent && !interrupts.signal.aborted) {
    exploring.show("An agent is reading the source");
    const added = await flowsFromSource(flows, unseen!, flags, interrupts.signal).catch((error: unknown) => {
      warnings.push(secrets.maskOutput(messageOf(error)));
      return [];
    });
    flows.push(...added);
  }
  const coverage = await coverageOf(flags.journeys, app, folder.root, say);
  const areas = areasOf(atlas.screens, flows, coverage);
  const passed = flows.filter(({ status }) => status === "passed");
  const kept = findings.filter(({ stepfile }) => stepfile);
  const counts = [
    plural(areas.length, "area"),
    plural(atlas.screens.length, "screen"),
    plural(passed.length, "flow"),
    plural(kept.length, "finding"),
  ];
  const ending = cutShort
    ? `It stopped with ${atlas.untried.size} more to try: ${oneLine(secrets.maskOutput(cutShort)).replace(/\.$/, "")}.`
    : "Nothing was left to try.";
  const summary = `${counts.join(", ")}, from ${plural(atlas.moves, "move")} with seed ${flags.seed}. ${ending}`;
  const title = atlas.screens[0]!.shape.title || path.basename(app.command?.[0] ?? "The app");
  const journeys = { folder: flags.journeys, count: coverage.journeys };
  await writeOutputs(
    { root: folder.root, title, summary, areas, flows, findings, journeys, unseen, warnings },
    atlas.screens,
    folder,
  );

  const report = folder.path("UAT_REPORT.md");
  for (const { kind, detail, stepfile } of kept) say(`${kind}: ${headlineOf(detail)}\n  ${shortPath(stepfile!)}`);
  for (const line of [...warnings.map((each) => `warning: ${each}`), summary, `Report: ${shortPath(report)}`])
    say(line);
  return {
    status: kept.some(({ kind }) => GRAVE.includes(kind)) ? "failed" : "passed",
    flows: passed.map(({ name, area, stepfile }) => ({ name, area, stepfile: stepfile! })),
    findings: kept.map(({ kind, detail, stepfile, status }) => ({
      kind,
      detail,
      stepfile: stepfile!,
      replayed: status === "confirmed" ? undefined : false,
    })),
    report,
  };
}

/** In the order of what matters most, since the time may run out. */
async function replayAll(atlas: Atlas, exploring: Exploring): Promise<{ flows: Flow[]; findings: Finding[] }> {
  const { app, lead, folder, settings, interrupts, deadline, show } = exploring;
  const replays = new Replays(folder, { app, lead, firstCues: atlas.firstCues }, settings, interrupts, deadline);
  const findings = new Findings(atlas.faults.values(), replays);
  show(`Replaying ${plural(atlas.faults.size, "fault")}`);
  await findings.confirm();
  await findings.shorten(GRAVE, replays.msLeft / 2);
  let count = 0;
  const flows = await proveFlows(atlas.paths, replays, () => show(`Replaying the flows: ${++count} done`));
  await findings.shorten(FAULT_KINDS.filter((kind) => !GRAVE.includes(kind)));
  return { flows, findings: await findings.finish() };
}
