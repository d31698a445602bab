import path from "node:path";
import type { AuthorLog } from "../../author/log.js";
import { Session } from "../../author/record/session.js";
import { Transcriber } from "../../author/record/transcriber.js";
import { draftSteps, type Told } from "../../author/write/draft.js";
import { stepFileOf } from "../../author/write/step-file.js";
import { clock } from "../../clock.js";
import { InputTap } from "../../desktop/x11/input-tap.js";
import type { JourneyApp } from "../../dsl/journey.js";
import { validateApp } from "../../dsl/validate.js";
import { UsageError, messageOf } from "../../errors.js";
import { Halt } from "../../halt.js";
import { shortPath } from "../../outputs/terminal/style.js";
import { splitCommand } from "../../plain/command-line.js";
import { View } from "../../runner/view.js";
import { waitUntilDrawn } from "../../runner/watch.js";
import { loadPictures } from "../../screen/pictures/files.js";
import { createReader } from "../../screen/reader.js";
import { isScript } from "../../suite/discover.js";
import { scenariosAt } from "../../suite/scenarios.js";
import { desktopFor } from "../run/desktops.js";
import { listenForInterrupts } from "../run/interrupts.js";
import { writeOutput } from "../write-output.js";
import type { Authoring, Result } from "./authoring.js";
import { keepIfPassed, resultOfError, warningsIn } from "./outcomes.js";
import { stageOf } from "./stage.js";
import { loadScenarios } from "./write.js";

const SAMPLE_MS = 20;
/** After the stop, the app has this long to answer the last input. It also outlasts the echo of one Ctrl-C. */
const LAST_ANSWER_MS = 700;

/** Writes down what a person does with an app on their display. */
export async function record(name: string | undefined, authoring: Authoring): Promise<void> {
  const { app, output } = await whatToRecord(name, authoring);
  authoring.refuseToReplace(output);
  const log = authoring.openLog("record", output);
  let result: Result;
  try {
    const { transcriber, hasExited } = await listen(app, authoring, log);
    // The interrupt that ended the recording is not meant for the replays.
    authoring.interrupts = listenForInterrupts();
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
  const desktop = desktopFor(
    { display: flags.display, size: flags.size },
    { app, seedHome: app.home, onAppOutput: () => {} },
  );
  const reader = createReader({ lang: app.lang, from: [app.cwd] });
  const pictures = await loadPictures(app.cwd, { images: [], snapshots: [] }, false);
  const signal = AbortSignal.any([interrupts.first, desktop.signal]);
  const stage = stageOf({ desktop, reader, pictures, secrets, signal, startMs: app.startMs });
  const transcriber = new Transcriber(
    (capture, texts) => View.of(capture, texts, { ...stage, signal: interrupts.second }),
    new Map(secrets.values),
  );
  let tap: InputTap | undefined;
  try {
    await desktop.open(signal);
    await desktop.launch({}, signal);
    await waitUntilDrawn(stage);
    await desktop.focusApp(signal);
    desktop.exitExpected = true;
    const session = new Session(await desktop.capture(), transcriber, ({ actions }) =>
      log.write({ event: "action", actions, ms: 0 }),
    );
    tap = await InputTap.open(flags.display!, app.window, session.hear);
    say("Recording. Use the app, then press Ctrl-C here, or quit the app.");
    const stop = authoring.deadline();
    for (let end = Infinity; clock.now() < end; await clock.sleep(SAMPLE_MS)) {
      desktop.signal.throwIfAborted();
      await tap.sample(session.see(await desktop.capture()));
      if (stop.aborted || desktop.hasExited) end = Math.min(end, clock.now() + LAST_ANSWER_MS);
    }
    await tap.close();
    return { transcriber, hasExited: await session.finish(desktop.hasExited) };
  } catch (error) {
    throw desktop.signal.aborted ? desktop.signal.reason : error;
  } finally {
    await Promise.all([tap?.close(), desktop.close(), reader.close()]);
  }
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
  const told: Told = { beats, expects: hasExited ? { cues: [], exits: true, holdMs: 0 } : undefined };
  const file = stepFileOf({
    file: output,
    from: ".",
    about: "Recorded with `cuestep author --record`.",
    app,
    tags: [],
    steps: draftSteps([told]),
  });
  const wanted = [...found.keys()].map((name) => {
    const where = `${path.join(authoring.flags.secretsDir, name)} (mode 600), or set CUESTEP_SECRET_${name.toUpperCase()}`;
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
