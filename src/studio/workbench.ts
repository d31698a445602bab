import { existsSync } from "node:fs";
import path from "node:path";
import { UsageError } from "../base/errors.js";
import { portablePath } from "../base/paths.js";
import type { JourneyApp } from "../dsl/valid.js";
import { secretsOf } from "../suite/settings.js";
import { Debugger, type DebuggerEvents, type Live } from "./debugger.js";
import { Draft } from "./draft.js";
import { spliced, swapped } from "./formats/format.js";
import { valueOfSource } from "./formats/literal.js";
import type { StudioParts } from "./live-app.js";
import { newApp, newJourney } from "./new-journey.js";
import { NewSecrets } from "./new-secrets.js";
import { pointedAt } from "./pointing.js";
import { checkCue } from "./probe.js";
import { inProject, listJourneys, newFile } from "./project.js";
import type { AppInput, ListedJourney, Request, State } from "./protocol.js";
import type { Recorded } from "./recorder.js";

/** The journey that is open and its app. It carries out the page's requests, which must come one at a time. */
export class Workbench {
  draft?: Draft;
  journeys: ListedJourney[] = listJourneys();
  notice: State["notice"];
  isRecording = true;
  readonly debugger: Debugger;
  /** For a journey that has no step, and so cannot be loaded. */
  #app?: JourneyApp;
  readonly #newSecrets: NewSecrets;

  constructor(
    private readonly parts: StudioParts,
    events: DebuggerEvents,
  ) {
    this.debugger = new Debugger(parts, events);
    this.#newSecrets = new NewSecrets(parts.settings);
  }

  get #draft(): Draft {
    if (!this.draft) throw new UsageError("Open a journey first.");
    return this.draft;
  }

  get #live(): Live {
    if (!this.debugger.live) throw new UsageError("The app is not running. Start it first.");
    return this.debugger.live;
  }

  /** Throws a UsageError or a `Halt` that the page should show. */
  async carryOut(request: Request): Promise<void> {
    if (request.type === "input") return this.#send(request.input);
    this.notice = undefined;
    await this.finishGesture();
    if ("version" in request && request.version !== this.#draft.version)
      throw new UsageError("The steps have changed meanwhile. Try that again.");
    switch (request.type) {
      case "open":
        return this.open(inProject(request.name), request.nth);
      case "create":
        return this.#create(newFile(request.name), request.start);
      case "close":
        return this.#close();
      case "save":
        return this.#save();
      case "saveAs":
        return this.#saveAs(newFile(request.name));
      case "discard":
        if (existsSync(this.#draft.file)) return this.#draft.discard();
        this.draft = undefined;
        return this.#close();
      case "undo":
      case "redo":
        return this.#draft[request.type]();
      case "edit":
      case "remove":
      case "swap":
        return this.#edit(request);
      case "restart":
        return this.#restart();
      case "stop":
        return this.debugger.stop();
      case "run":
        return this.#run(request.to, request.afresh);
      case "step":
        return this.#run("step", false);
      case "record":
        return void (this.isRecording = request.isOn);
      case "addCue":
        return this.#live.writer.addCue(this.#draft, checkCue(valueOfSource(request.source)).written);
      case "pick": {
        const { cue } = pointedAt(await this.#live.viewer.fresh(), request.point);
        if (cue === undefined) throw new UsageError("There is no text or widget there that could be a cue.");
        return this.#live.writer.addCue(this.#draft, cue);
      }
      case "typeSecret":
        await this.#send({
          type: "type",
          text: secretsOf(this.parts.settings, [request.name]).values.get(request.name)!,
        });
        return this.finishGesture();
    }
  }

  async open(file: string, nth: number): Promise<void> {
    await this.#close();
    this.draft = new Draft(file, nth);
    await this.#restart();
  }

  async finishGesture(): Promise<void> {
    const { live } = this.debugger;
    if (!live) return;
    try {
      this.#write(await live.recorder.finish());
    } finally {
      live.writer.endGesture();
      this.debugger.suggestAgain();
    }
  }

  /** The app has exited, or its desktop has failed. */
  async loseApp(why: string): Promise<void> {
    const { session, writer } = this.#live;
    try {
      await this.finishGesture();
      if (this.draft && session.hasExited && !session.failure) writer.addExit(this.draft);
    } finally {
      await this.debugger.stop();
      this.notice ??= { kind: "warning", text: session.secrets.maskOutput(why) };
    }
  }

  async #send(input: AppInput): Promise<void> {
    const { recorder, writer, journeyRun } = this.#live;
    writer.beginGesture();
    // A sentence that is still to run must not be judged by a screen from before this.
    journeyRun.run.passage = undefined;
    this.debugger.isUsed = true;
    this.#write(await recorder.send(input));
  }

  #write(recorded: Recorded | undefined): void {
    if (!recorded) return;
    const { writer, recorder } = this.#live;
    if (!this.isRecording || this.#draft.whyReadOnly) return writer.beginStep(recorded.before);
    if (this.#newSecrets.take(recorder.found)) this.notice = { kind: "warning", text: this.#newSecrets.reminder };
    writer.addActions(this.#draft, recorded);
  }

  async #create(file: string, start: string): Promise<void> {
    await this.#close();
    const app = newApp(start, file);
    const { viewer } = await this.debugger.start({ file, app });
    this.draft = new Draft(file, 0, newJourney(file, app, viewer.latest.title));
    this.draft.cursor = this.draft.blocks.length;
    this.#app = app;
    this.isRecording = true;
  }

  async #close(): Promise<void> {
    if (this.draft && !this.draft.isSaved) throw new UsageError("Save this journey first, or discard its changes.");
    await this.debugger.stop();
    this.draft = this.#app = this.debugger.loaded = undefined;
    this.journeys = listJourneys();
  }

  get #isEmpty(): boolean {
    return !this.#draft.whyReadOnly && this.#draft.blocks.every(({ isStart }) => isStart);
  }

  #store(): void {
    if (this.#isEmpty) throw new UsageError("A journey needs a step. Use the app, or add a cue.");
    this.#draft.save();
    this.journeys = listJourneys();
  }

  #save(): void {
    this.#store();
    const { reminder } = this.#newSecrets;
    this.notice = { kind: reminder ? "warning" : "done", text: `Saved ${portablePath(this.#draft.file)}. ${reminder}` };
  }

  #saveAs(file: string): void {
    const old = this.#draft;
    const place = (each: string): string => path.join(path.dirname(each), path.extname(each));
    if (place(file) !== place(old.file))
      throw new UsageError("Keep its folder and its ending, since the paths in it are relative to it.");
    this.draft = Object.assign(new Draft(file, old.nth, old.text), { cursor: old.cursor, version: old.version + 1 });
    this.#save();
  }

  #edit(request: Extract<Request, { version: number }>): void {
    const [block, next] = this.#draft.blocks.slice(request.at);
    if (!block || (request.type === "swap" && !next)) throw new UsageError("There is no such step.");
    this.#draft.change((text, format) => {
      if (request.type !== "edit")
        return request.type === "swap" ? swapped(text, block, next!) : format.without(text, request.at);
      if (secretsOf(this.parts.settings).mask(request.source) !== request.source)
        throw new UsageError("That holds a secret's value. Write its $name instead.");
      const edited = spliced(text, block.start, block.end, request.source.trim().replace(/,$/, ""));
      return format.afterEdit?.(edited) ?? edited;
    });
  }

  async #restart(): Promise<void> {
    const draft = this.#draft;
    this.#app = this.debugger.loaded?.journey.app ?? this.#app;
    const app = this.#isEmpty ? this.#app : undefined;
    if (!app && !draft.isSaved) this.#store();
    await this.debugger.start(app ? { file: draft.file, app } : draft);
    draft.cursor = draft.blocks.findIndex(({ isStart }) => isStart) === 0 ? 1 : 0;
  }

  async #run(to: number | "step" | undefined, afresh: boolean): Promise<void> {
    const draft = this.#draft;
    const { live, isUsed, loaded } = this.debugger;
    const isBehind = typeof to === "number" && to < draft.cursor;
    // The app's session can neither type nor mask a secret that is newer than it.
    const lacksSecret = live && live.recorder.found.size > 0;
    this.#store();
    if (!live || isBehind || lacksSecret || (afresh && (isUsed || loaded?.version !== draft.version)))
      await this.#restart();
    if (typeof to === "number" && to < draft.cursor) return;
    const { status, halt } = await this.debugger.run(draft, to);
    if (halt)
      this.notice = {
        kind: "error",
        text: `Halted (${halt.reason}). Mend the step here or in your editor, and continue.`,
      };
    else if (status === "passed") this.notice = { kind: "done", text: "The journey passed." };
    else if (draft.cursor > this.debugger.loaded!.blockOf.at(-1)!)
      this.notice = {
        kind: "warning",
        text: "No step halted. Only a run from the start, with a cue for each step, passes a journey.",
      };
  }
}
