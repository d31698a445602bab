import path from "node:path";
import { withStart } from "../author/prepare.js";
import { UsageError } from "../base/errors.js";
import { shortPath } from "../base/paths.js";
import { makeFolders } from "../base/write-output.js";
import { namedDesktop } from "../desktop/registry.js";
import { canStart, type Hooks, type JourneyApp } from "../dsl/valid.js";
import { createJudge } from "../judge/cues.js";
import { JourneyRun } from "../runner/journey-run.js";
import type { Journey } from "../runner/journey.js";
import type { AppSession } from "../session/app-session.js";
import { createSession } from "../session/start.js";
import { runQuietly } from "../suite/run-suite.js";
import { secretsOf, type Interrupts, type Settings } from "../suite/settings.js";

export interface StudioParts {
  settings: Settings;
  interrupts: Interrupts;
  /** For the terminal. It masks secrets. */
  say: (line: string) => void;
}

/** An app that stays up between runs. */
export interface LiveApp {
  session: AppSession;
  journeyRun: JourneyRun;
  /** What the folder's SETUP and the journey's own have put in the environment. */
  env: NodeJS.ProcessEnv;
  /** Runs TEARDOWN, and removes the desktop. */
  close(): Promise<void>;
}

/** Starts a journey's app as a run would, up to its first step. It throws a `Halt` or a UsageError. */
export function startLiveApp(file: string, journey: Journey, hooks: Hooks, parts: StudioParts): Promise<LiveApp> {
  const { settings, interrupts, say } = parts;
  const { flags } = settings;
  if (!canStart(journey.app) && !namedDesktop(flags))
    throw new UsageError(`${shortPath(file)} needs an app's command or URL, or a desktop such as --display.`);
  const secrets = secretsOf(settings);
  const dir = path.dirname(file);
  makeFolders(dir);
  const run = (home: string, more = {}): ReturnType<typeof runQuietly> =>
    runQuietly([home], { ...settings, flags: { ...flags, ...more } }, interrupts);

  return new Promise((resolve, reject) => {
    // It returns only when the app is closed, since the folder's TEARDOWN comes then.
    const keepUp = async (app?: JourneyApp): Promise<void> => {
      const session = await createSession({ app, flags, secrets, dir, signal: interrupts.signal });
      const { forceQuitSignal } = interrupts;
      const given = { session, hooks, dir, forceQuitSignal, runDir: path.resolve(flags.runsDir) };
      const journeyRun = new JourneyRun(journey, {
        ...given,
        judge: createJudge(),
        fromStep: 1,
        strict: flags.strict ?? false,
      });
      try {
        const env = await journeyRun.setUp();
        await journeyRun.launch(env);
        await new Promise<void>((release) => {
          const close = (): Promise<void> => {
            release();
            return ended;
          };
          resolve({ session, journeyRun, env: { ...app?.env, ...env }, close });
        });
      } catch (error) {
        throw session.causeOf(error);
      } finally {
        const failure = await journeyRun.tearDown();
        if (failure) say(`warning: ${failure.message}`);
        await session.close();
      }
    };
    const starting = { flags, interrupts, say, mask: secrets.maskOutput, run };
    const ended: Promise<void> = (journey.app ? withStart(file, journey.app, starting, keepUp) : keepUp()).catch(
      reject,
    );
  });
}
