import path from "node:path";
import { UsageError } from "../base/errors.js";
import { Halt } from "../base/halt.js";
import { shortPath } from "../base/paths.js";
import { canStart } from "../dsl/valid.js";
import type { View } from "../evidence/view.js";
import { discover } from "../journeys/discover.js";
import { StepHost } from "../journeys/host/step-host.js";
import { JourneyLoader } from "../journeys/loader.js";
import { createJudge } from "../judge/cues.js";
import { JourneyRun } from "../runner/journey-run.js";
import { picturesOf, type Journey } from "../runner/journey.js";
import type { AppSession } from "../session/app-session.js";
import { createSession, startSession, type SessionOptions } from "../session/start.js";
import type { Interrupts } from "../suite/settings.js";

/** The app, where the explorer begins. */
export interface Started {
  session: AppSession;
  close(): Promise<void>;
}

/** Gives a fresh private desktop each time. */
export type Start = () => Promise<Started>;

/** The journey of `--after`. */
export interface Lead {
  file: string;
  /** The scenario's, in a plain-language file. */
  line?: number;
  journey: Journey;
}

export async function loadLead(name: string, say: (line: string) => void): Promise<Lead> {
  const loader = new JourneyLoader(say);
  const [entry, another] = await loader.loadAll(discover([name], say)).finally(() => loader.close());
  if (another)
    throw new UsageError(`--after takes one journey, and ${name} has several. Name one, as FILE or FILE:LINE.`);
  const { file, line, journey, crash } = entry!;
  if (!journey) throw new UsageError(crash);
  if (!canStart(journey.app)) throw new UsageError(`${shortPath(file)} starts no app, so there is nothing to explore.`);
  return { file, line, journey };
}

export async function startApp(options: SessionOptions): Promise<Started> {
  const session = await startSession(options);
  return { session, close: () => session.close() };
}

/** Starts the app, and takes it through a journey, hooks and checks included. */
export async function startAfter(
  { file, line, journey }: Lead,
  options: SessionOptions,
  { forceQuitSignal }: Interrupts,
  { say, onView }: { say: (line: string) => void; onView: (view: View) => void },
): Promise<Started> {
  const session = await createSession(options);
  const listener = { onView };
  session.listeners.add(listener);
  const host = new StepHost(say);
  const parts = { session, hooks: host, judge: createJudge(), dir: path.dirname(file), runDir: host.folder };
  const journeyRun = new JourneyRun(journey, { ...parts, forceQuitSignal, fromStep: 1, strict: false });
  const close = async (): Promise<void> => {
    const failure = await journeyRun.tearDown();
    if (failure) say(`warning: ${failure.message}`);
    await Promise.all([session.close(), host.close()]);
  };
  try {
    await (line === undefined ? host.load(file) : host.loadPlain(file, { line }));
    await session.pictures.load(picturesOf(journey));
    await journeyRun.launch(await journeyRun.setUp());
    for (const at of journey.steps.keys()) {
      const { halt } = await journeyRun.step(at + 1);
      if (halt?.reason === "interrupted") throw halt;
      if (halt)
        throw new Halt("setup", `${shortPath(file)} halted at step ${at + 1}, before any exploring: ${halt.message}`);
    }
    session.listeners.delete(listener);
    session.allowAll();
    session.dismissPopups(undefined);
    session.expectExit(false);
    return { session, close };
  } catch (error) {
    const cause = session.causeOf(error);
    await close();
    throw cause;
  }
}
