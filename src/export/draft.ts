import path from "node:path";
import { UsageError } from "../base/errors.js";
import { isInside, portablePath, shortPath, statOrNothing } from "../base/paths.js";
import { shellLine } from "../base/text.js";
import { plainUrl } from "../base/urls.js";
import { STORAGE_FILE } from "../desktop/page.js";
import type { JourneyApp } from "../dsl/valid.js";
import { setupsOf } from "../journeys/discover.js";
import type { FinishedRun } from "../suite/reporter.js";
import { runSuite } from "../suite/run-suite.js";
import { terminalReporter } from "../suite/terminal-reporter.js";
import type { Exporting } from "./flags.js";
import type { Source } from "./journeys.js";
import { stringOf } from "./literals.js";
import { specOf } from "./spec.js";
import type { Run } from "./stored.js";
import { Tracer } from "./trace/tracer.js";

/** What the runs of some journeys come to. */
export interface Draft {
  runs: FinishedRun[];
  pages: Run[];
  /** Sentences for what the spec does not do. */
  leftOut: string[];
  /** The first app, and the folder that its home starts as. */
  app: JourneyApp;
  textOf(isKeyByKey: boolean): string;
}

/** Runs each journey, and follows it. Nothing if none could start. */
export async function draftOf(sources: readonly Source[], exporting: Exporting): Promise<Draft | FinishedRun[]> {
  const { settings, interrupts, mask } = exporting;
  const runs: FinishedRun[] = [];
  const traced: { source: Source; tracers: { name: string; tracer: Tracer }[] }[] = [];
  for (const source of sources) {
    const tracers: (typeof traced)[number]["tracers"] = [];
    const suite = await runSuite(
      [source.name],
      settings,
      interrupts,
      terminalReporter(),
      ({ file }, { journey, secrets }) => {
        if (!journey.app?.url) throw new UsageError(`The home comes from ${shortPath(file)}, which is no web journey.`);
        tracers.push({ name: portablePath(file), tracer: new Tracer(journey, secrets) });
        return tracers.at(-1)!.tracer;
      },
    );
    runs.push(...suite.runs);
    if (tracers.length === 0) return runs;
    traced.push({ source, tracers });
    if (suite.runs.at(-1)?.halt) break;
  }

  const all = traced.flatMap(({ tracers }) => tracers);
  const app = all[0]!.tracer.journey.app!;
  const { origin, protocol } = new URL(app.url!);
  const other = all.find(({ tracer }) => new URL(tracer.journey.app!.url!).origin !== origin);
  if (other)
    throw new UsageError(
      `${other.name} opens another site than ${plainUrl(origin)}. Export one scenario at a time, as FILE:LINE.`,
    );
  const storage = app.home && path.join(app.home, STORAGE_FILE);
  const [{ file }] = sources as [Source];
  const hasHooks = all.some(({ tracer }) => tracer.journey.hasHooks) || setupsOf(file, ["."]).length > 0;
  const ofHooks = hasHooks ? ["SETUP and TEARDOWN, since they are code of the journey's own."] : [];
  const parts = {
    about: [
      `Exported from ${portablePath(file)}.`,
      ...(app.command ? ["It needs the app's server. In playwright.config.ts, that is:", webServerOf(app)] : []),
      ...ofHooks.map((sentence) => `Not carried over: ${sentence}`),
    ].map(mask),
    baseUrl: protocol === "file:" ? undefined : origin,
    size: settings.flags.size,
    storageState: storage && statOrNothing(storage) ? portablePath(storage) : undefined,
    tests: traced.map(({ source, tracers }) => ({
      title: mask(source.title),
      tags: tracers.at(-1)!.tracer.journey.tags.filter((tag) => /^\S+$/.test(tag) && !tag.startsWith("ignore-")),
      traces: tracers.map(({ tracer }) => tracer.trace),
    })),
  };
  return {
    runs,
    app,
    pages: all.map(({ name, tracer }) => ({ journey: name, pages: tracer.pages.all })),
    leftOut: [
      ...ofHooks,
      ...all.flatMap(({ name, tracer }) => tracer.leftOut.map((each) => (all.length > 1 ? `${name}: ${each}` : each))),
    ],
    textOf: (isKeyByKey) => specOf({ ...parts, isKeyByKey }),
  };
}

function webServerOf({ command, cwd, url }: JourneyApp): string {
  const folder = cwd.startsWith("~") ? process.cwd() : cwd;
  const words = command!.map((word) => {
    if (!path.isAbsolute(word)) return word;
    if (word === process.execPath) return "node";
    return isInside(word, process.cwd()) ? path.relative(folder, word).replace(/^(?!\.\.\/)/, "./") : word;
  });
  const { origin, port } = new URL(url!);
  const env = port && `, env: { PORT: "${port}" }`;
  return `webServer: { command: ${stringOf(shellLine(words))}, cwd: ${stringOf(portablePath(folder))}, url: ${stringOf(origin)}${env} }`;
}
