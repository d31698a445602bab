import path from "node:path";
import { Authoring } from "../author/authoring.js";
import { AUTHOR_DEFAULTS } from "../author/flags.js";
import { write } from "../author/write/write.js";
import { UsageError } from "../base/errors.js";
import { EXIT } from "../base/exit-codes.js";
import { shortPath } from "../base/paths.js";
import type { JourneyApp } from "../dsl/valid.js";
import { discover, journeysIn, type Found } from "../journeys/discover.js";
import { StepHost } from "../journeys/host/step-host.js";
import { isPlain, type Scenario } from "../journeys/scenario.js";
import { authoredAmong, scenariosAt } from "../journeys/scenarios.js";
import type { Exporting } from "./flags.js";

/** One test to write. */
export interface Source {
  /** The argument that runs its journey. */
  name: string;
  file: string;
  title: string;
}

/** The journeys that an argument names. A scenario with free-form sentences is authored first. Nothing if that fails. */
export async function sourcesOf(name: string, exporting: Exporting): Promise<Source[] | undefined> {
  const [found, another] = discover([name], exporting.say);
  if (another) throw new UsageError(`export takes one journey's file, and ${name} has several.`);
  const { file } = found!;
  const host = new StepHost(exporting.say);
  try {
    if (!isPlain(file)) {
      const { app } = await host.load(file);
      refuseUnlessWeb(app, found!.name);
      return [{ name: file, file, title: path.parse(file).name.replaceAll(/[_-]+/g, " ") }];
    }
    const scenarios = scenariosAt(found!, await host.loadPlain(file));
    for (const { app, faults, line } of scenarios) {
      if (faults.length > 0) throw new UsageError(["Nothing was exported:", ...faults].join("\n  "));
      refuseUnlessWeb(app, `${found!.name}:${line}`);
    }
    const sources: Source[] = [];
    for (const scenario of scenarios) {
      const { line, title, journey } = scenario;
      const own = journey ? `${file}:${line}` : (await authored(found!, scenario, exporting))?.file;
      if (!own) return undefined;
      const isShared = scenarios.some((other) => other !== scenario && other.title === title);
      const named = title || path.parse(file).name;
      sources.push({ name: own, file, title: isShared ? `${named} (${sources.length + 1})` : named });
    }
    return sources;
  } finally {
    await host.close();
  }
}

function refuseUnlessWeb(app: JourneyApp | undefined, name: string): void {
  if (!app?.url)
    throw new UsageError(`${name} is no web journey. One has APP = App({ url }), or begins with: I open "http://..."`);
  if (new URL(app.url).password)
    throw new UsageError(`The url of ${name} has a password, which would be written into the spec.`);
}

async function authored({ file }: Found, scenario: Scenario, exporting: Exporting): Promise<Found | undefined> {
  const { settings, interrupts, say } = exporting;
  const { size, runsDir, secretsDir, check } = settings.flags;
  const name = `${shortPath(file)}:${scenario.line}`;
  const find = (): Found | undefined => authoredAmong(journeysIn(path.dirname(file)), scenario);
  const earlier = find();
  if (earlier) say(`${earlier.name} was authored from ${name}, and is exported in its place.`);
  if (earlier) return earlier;
  if (check)
    throw new UsageError(`${name} has free-form sentences, and no step file was authored from them as they are now.`);
  const authoring = new Authoring(
    { ...AUTHOR_DEFAULTS, size, runsDir, secretsDir },
    settings.secretVariables,
    interrupts,
  );
  await write(name, authoring);
  return authoring.end() === EXIT.passed ? find() : undefined;
}
