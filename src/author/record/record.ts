import path from "node:path";
import { clock } from "../../base/clock.js";
import { UsageError, messageOf } from "../../base/errors.js";
import { Halt } from "../../base/halt.js";
import { shortPath } from "../../base/paths.js";
import { writeOutput } from "../../base/write-output.js";
import { screenFlagsOf } from "../../desktop/desktop.js";
import type { JourneyApp } from "../../dsl/valid.js";
import { tagCue } from "../../evidence/cues/kinds.js";
import { isScript } from "../../journeys/discover.js";
import { splitCommand } from "../../journeys/plain/command-line.js";
import { scenariosAt } from "../../journeys/scenarios.js";
import { validateApp } from "../../journeys/validate.js";
import { variableFor } from "../../secrets/load.js";
import { withSession } from "../../session/start.js";
import type { Interrupts } from "../../suite/settings.js";
import type { Authoring, Result } from "../authoring.js";
import type { AuthorLog } from "../log.js";
import { keepIfPassed, resultOfError, warningsIn } from "../outcomes.js";
import { draftSteps, type SentenceResult } from "../write/draft.js";
import { stepFileOf } from "../write/step-file.js";
import { loadScenarios } from "../write/write.js";
import { Takes } from "./takes.js";
import { Transcriber } from "./transcriber.js";

const SAMPLE_MS = 20;
/** After the stop, the app has this long to answer the last input. It also outlasts the echo of one Ctrl-C. */
const LAST_ANSWER_MS = 700;

/** Writes down what a person does with an app on their display. */
export async function record(
  name: string | undefined,
  authoring: Authoring,
  listenAgain: () => Interrupts,
): Promise<void> {
  const { app, output } = await whatToRecord(name, authoring);
  authoring.refuseToReplace(output);
  const log = authoring.openLog("record", output);
  let result: Result;
  try {
    const { transcriber, hasExited } = await listen(app, authoring, log);
    // The interrupt that ended the recording is not meant for the replays.
    authoring.interrupts = listenAgain();
    result = await keep({ app, output, transcriber, hasExited }, authoring, log);
  } catch (error) {
    result = await resultOfError(error, { title: "", sentences: [], expected: "The app keeps running." }, log);
  }
  authoring.conclude(result, log);
}

async function whatToRecord(
  name: string | undefined,
  authoring: Authoring,
): Promise<{ app: JourneyApp; output: string }> {
  const { display, window, command, output: asked } = authoring.flags;
  if (!display)
    throw new UsageError(
      "--record needs the display that you work on: --display :N. cuestep never listens to the ambient DISPLAY.",
    );
  const plain = name === undefined || isScript(name) ? undefined : await loadScenarios(name, authoring);
  const output = asked ?? (plain ? plain.found.file.replace(/\.\w+$/, ".ts") : name);
  if (output === undefined || !isScript(output))
    throw new UsageError("Name the step file to write, such as: -o steps/checkout.ts");
  const own = plain && scenariosAt(plain.found, plain.all)[0]!.app;
  if (!window && !own)
    throw new UsageError('Name the app by its window: --window "My App". With --command too, the file is replayed.');
  try {
    const started = command === undefined ? {} : splitCommand(command);
    return {
      app: validateApp(path.resolve("--command"), { ...own, ...started, window: window ?? own!.window }),
      output: path.resolve(output),
    };
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

async function listen(
  app: JourneyApp,
  authoring: Authoring,
  log: AuthorLog,
): Promise<{ transcriber: Transcriber; hasExited: boolean }> {
  const { flags, secrets, interrupts, say } = authoring;
  const desktop = { display: flags.display, ...screenFlagsOf(flags) };
  const starting = new AbortController();
  // Once the app is up, an interrupt only ends the recording.
  const giveUp = (): void => starting.abort(interrupts.signal.reason);
  interrupts.signal.addEventListener("abort", giveUp);
  return withSession({ app, flags: desktop, secrets, dir: process.cwd(), signal: starting.signal }, async (session) => {
    interrupts.signal.removeEventListener("abort", giveUp);
    session.expectExit(true);
    const transcriber = new Transcriber(
      (observation, texts) => session.read(observation, texts.map(tagCue), interrupts.forceQuitSignal),
      new Map(secrets.values),
    );
    let latest = await session.raw.screen.observe();
    const takes = new Takes(latest, transcriber, ({ actions }) => log.write({ event: "action", actions, ms: 0 }));
    const listener = await session.listen(takes.hear);
    try {
      say("Recording. Use the app, then press Ctrl-C here, or quit the app.");
      const stop = authoring.deadline();
      for (let end = Infinity; clock.now() < end;) {
        session.signal.throwIfAborted();
        latest = await session.raw.screen.next(latest, SAMPLE_MS);
        const hasChanged = takes.see(latest);
        if (!hasChanged) takes.keepTree((observation) => session.readTree(observation));
        await listener.sample(hasChanged);
        if (stop.aborted || session.hasExited) end = Math.min(end, clock.now() + LAST_ANSWER_MS);
      }
    } finally {
      await listener.close();
    }
    return { transcriber, hasExited: await takes.finish(session.hasExited) };
  });
}

async function keep(
  {
    app,
    output,
    transcriber,
    hasExited,
  }: { app: JourneyApp; output: string; transcriber: Transcriber; hasExited: boolean },
  authoring: Authoring,
  log: AuthorLog,
): Promise<Result> {
  const { beats, found } = transcriber;
  if (beats.length === 0) throw new Halt("setup", "No key or click went to the app.");
  const recorded: SentenceResult = { beats, expects: hasExited ? { cues: [], exits: true, holdMs: 0 } : undefined };
  const file = stepFileOf({
    file: output,
    from: ".",
    about: "Recorded with `cuestep author --record`.",
    app,
    tags: [],
    steps: draftSteps([recorded]),
  });
  const wanted = [...found.keys()].map((name) => {
    const where = `${path.join(authoring.flags.secretsDir, name)} (mode 600), or set ${variableFor(name)}`;
    return `The app did not show some typed text, so it is written as $${name}. Put it in ${where}.`;
  });
  const warnings = [...new Set(transcriber.warnings), ...file.warnings, ...wanted];
  if (app.command) {
    const runs = await authoring.replay(output, file.text, log, {}, found);
    return { ...keepIfPassed(output, file.text, runs, log), warnings: [...warnings, ...warningsIn(runs)] };
  }
  writeOutput(output, file.text);
  const detail = `Wrote ${shortPath(output)}. With no --command it could not be replayed: run it with --display.`;
  return { status: "written", stepfile: output, warnings, detail };
}
