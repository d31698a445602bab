import { once } from "node:events";
import path from "node:path";
import type { WebSocket } from "ws";
import { UsageError, explanationOf } from "../base/errors.js";
import { Halt } from "../base/halt.js";
import { shortPath } from "../base/paths.js";
import { readText } from "../base/read-text.js";
import { plain } from "../base/text.js";
import { writeOutput } from "../base/write-output.js";
import { discover } from "../journeys/discover.js";
import { secretsOf, type Interrupts, type Settings } from "../suite/settings.js";
import { scenariosOf } from "./formats/feature.js";
import { PictureSender, type Picture } from "./pictures.js";
import { pointedAt } from "./pointing.js";
import { probe } from "./probe.js";
import { inProject, isFeature } from "./project.js";
import { request as requestSchema, type Message, type Request } from "./protocol.js";
import { GESTURE_MS } from "./recorder.js";
import { serve } from "./server.js";
import { stateOf } from "./state.js";
import { Workbench } from "./workbench.js";

/** How often the open file is looked at for an editor's changes. */
const FOLLOW_MS = 300;

/** Serves the studio until it is interrupted. `onLink` is given the page's address. */
export async function runStudio(
  name: string | undefined,
  port: number,
  settings: Settings,
  interrupts: Interrupts,
  onLink: (link: string) => void,
): Promise<void> {
  const say = (line: string): void => void process.stderr.write(`${plain(secretsOf(settings).maskOutput(line))}\n`);
  const first = name === undefined ? undefined : journeyNamed(name, say);
  const studio = new Studio(settings, interrupts, say);
  const server = await serve(port, {
    onConnection: (socket) => studio.welcome(socket),
    timeline: () => studio.workbench.debugger.timeline.page(),
  });
  onLink(server.link);
  if (first) studio.enqueue(() => studio.workbench.open(first.file, first.nth));
  const timer = setInterval(() => studio.followFile(), FOLLOW_MS);
  if (!interrupts.signal.aborted) await once(interrupts.signal, "abort");
  clearInterval(timer);
  server.close();
  await studio.close();

  const { draft } = studio.workbench;
  if (!draft || draft.isSaved) return;
  const copy = path.resolve(settings.flags.runsDir, `${path.basename(draft.file)}.${Date.now()}.unsaved`);
  writeOutput(copy, draft.text);
  say(`${shortPath(draft.file)} had changes that were not saved. They are in ${shortPath(copy)}.`);
}

function journeyNamed(name: string, say: (line: string) => void): { file: string; nth: number } {
  const [{ file, line }, another] = discover([name], say) as [{ file: string; line?: number }, unknown];
  if (another) throw new UsageError(`The studio opens one journey, and ${name} has several. Leave it out, for a list.`);
  const scenarios = line !== undefined && isFeature(file) ? scenariosOf(readText(file)) : [{ line }];
  const nth = scenarios.findIndex((each) => each.line === line);
  if (nth < 0) throw new UsageError(`No scenario starts on line ${line} of ${shortPath(file)}.`);
  return { file: inProject(file), nth };
}

/** Joins the pages that are open to one workbench. */
class Studio {
  readonly workbench: Workbench;
  readonly #pages = new Map<WebSocket, PictureSender>();
  #picture?: Picture;
  #queue: Promise<void> = Promise.resolve();
  #waiting = 0;
  #gestureTimer?: NodeJS.Timeout;
  #lastState = "";

  constructor(
    private readonly settings: Settings,
    interrupts: Interrupts,
    say: (line: string) => void,
  ) {
    this.workbench = new Workbench(
      { settings, interrupts, say },
      {
        onChange: () => this.#tell(),
        onPicture: (picture) => {
          this.#picture = picture;
          for (const sender of this.#pages.values()) sender.show(picture);
        },
        onGone: (why) => this.#loseApp(why),
      },
    );
  }

  welcome(socket: WebSocket): void {
    const sender = new PictureSender(socket);
    this.#pages.set(socket, sender);
    socket.on("error", () => undefined).once("close", () => this.#pages.delete(socket));
    socket.on("message", (data: Buffer) => void this.#receive(socket, data).catch((error) => this.#fail(error)));
    this.#lastState = "";
    this.#tell();
    if (this.#picture) sender.show(this.#picture);
  }

  enqueue(work: () => Promise<void>): void {
    this.#waiting++;
    this.#queue = this.#queue
      .then(work)
      .catch((error: unknown) => this.#fail(error))
      .finally(() => {
        this.#waiting--;
        this.#tell();
      });
  }

  followFile(): void {
    try {
      if (this.#waiting === 0 && this.workbench.draft?.follow()) this.#tell();
    } catch (error) {
      this.#fail(error);
    }
  }

  async close(): Promise<void> {
    clearTimeout(this.#gestureTimer);
    await this.#queue;
    await this.workbench.debugger.stop();
  }

  async #receive(socket: WebSocket, data: Buffer): Promise<void> {
    const { data: request } = requestSchema.safeParse(JSON.parse(data.toString()));
    if (!request) throw new UsageError("The page sent a request that the studio does not know. Load it again.");
    const own = this.workbench.debugger;
    if (request.type === "hover" || request.type === "probe")
      return void socket.send(this.#masked(await this.#look(request)));
    if (request.type === "pause") return own.pause();
    if (request.type === "input" && own.state !== "ready") return;
    if (request.type === "stop" && own.state !== "ready") own.abort();
    this.enqueue(async () => {
      clearTimeout(this.#gestureTimer);
      await this.workbench.carryOut(request);
      if (request.type !== "input" || own.live?.recorder.isTyping) return;
      this.#gestureTimer = setTimeout(
        () => this.#waiting === 0 && this.enqueue(() => this.workbench.finishGesture()),
        GESTURE_MS,
      );
    });
  }

  async #look(request: Extract<Request, { type: "hover" | "probe" }>): Promise<Message> {
    const { live, state } = this.workbench.debugger;
    const view = state === "ready" ? await live?.viewer.fresh().catch(() => undefined) : undefined;
    if (request.type === "hover") return { type: "pointed", pointed: view && pointedAt(view, request.point).pointed };
    const isAsked = view && request.source.trim() !== "";
    return {
      type: "probed",
      probed: isAsked ? await probe(request.source, live!.session, view, live!.writer.before) : undefined,
    };
  }

  #masked(message: Message): string {
    const { maskOutput } = secretsOf(this.settings);
    const keys = ["text", "widget", "target", "cue"];
    return JSON.stringify(message, (key, value: unknown) =>
      keys.includes(key) && typeof value === "string" ? maskOutput(value) : value,
    );
  }

  #loseApp(why: string): void {
    const { workbench } = this;
    const { live } = workbench.debugger;
    this.enqueue(async () => {
      if (live && workbench.debugger.live === live) await workbench.loseApp(why);
    });
  }

  #fail(error: unknown): void {
    const text = error instanceof Halt ? error.message : explanationOf(error);
    this.workbench.notice = { kind: "error", text: secretsOf(this.settings).maskOutput(text) };
    this.#tell();
  }

  #tell(): void {
    const state = stateOf(this.workbench, secretsOf(this.settings));
    if (state.app === "stopped") this.#picture = undefined;
    const text = JSON.stringify({ type: "state", state } satisfies Message);
    if (text !== this.#lastState) for (const socket of this.#pages.keys()) socket.send(text);
    this.#lastState = text;
  }
}
