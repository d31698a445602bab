import { steadyView } from "../author/init/first-screen.js";
import { AppExit, Halt, PAGE_CRASH } from "../base/halt.js";
import { isSameSite } from "../base/urls.js";
import type { Action } from "../dsl/actions.js";
import { typedIn } from "../dsl/parts.js";
import { TREE } from "../evidence/needs.js";
import type { View } from "../evidence/view.js";
import { tagAction } from "../session/actions/kinds.js";
import type { AppSession } from "../session/app-session.js";
import { answerTo } from "./answer.js";
import { cuesOf } from "./cues.js";
import { badTexts } from "./faults/bad-text.js";
import { exceptionsAmong } from "./faults/exceptions.js";
import { headlineOf, type Fault } from "./faults/fault.js";
import { layoutFaults, unnamedControls } from "./faults/layout.js";
import { make, type Hands } from "./hands.js";
import type { Move, Taken } from "./moves.js";
import { whyHeldBack, type Limits } from "./safety.js";
import { formOf, type Control } from "./sight/control.js";
import { isSameShape, type Shape } from "./sight/shape.js";
import { sightOf, type Sight } from "./sight/sight.js";
import type { Start, Started } from "./start.js";

/** An app's tree may come a moment after its window, and a screen that moves is read after all. */
const TREE_MS = 3000;
const STILL_MS = 1500;
const TARGET_MS = 800;
const FIRST_SCREEN_MS = 10_000;

/** What came of one move. */
export interface Outcome {
  taken: Taken;
  /** Left out if the app has gone, or is hung. */
  sight?: Sight;
  faults: Fault[];
  /** Its control could not be reached. */
  isMissed?: boolean;
  /** It tried to leave the app's site. */
  hasLeft?: boolean;
}

/** Makes moves on one private desktop, and starts that afresh when it is told to. */
export class Driver implements Hands {
  sight!: Sight;
  /** The moves since the last start. */
  history: Taken[] = [];
  /** False once the app has gone, is hung or has left its site. */
  isUsable = false;
  #started?: Started;
  /** The last sight with no menu open. */
  #beneath!: Sight;
  #hasLeft = false;
  readonly #seen = new Set<string>();

  constructor(
    private readonly start: Start,
    private readonly limits: Limits,
  ) {}

  get #session(): AppSession {
    return this.#started!.session;
  }

  /** `first` is the screen that the app is known to start with. Gives the faults of that screen. */
  async restart(first?: Shape): Promise<Fault[]> {
    await this.close();
    this.#started = await this.start();
    const session = this.#session;
    await session.confine(() => (this.#hasLeft = true));
    if (!first) await steadyView(session);
    const until = (view: View): boolean =>
      first ? isSameShape(this.#sightOf(view).shape, first) : !view.observation.tree!.gap;
    this.#see(await session.wait({ needs: TREE, ms: first ? FIRST_SCREEN_MS : TREE_MS, until }));
    this.history = [];
    this.#seen.clear();
    this.isUsable = true;
    this.#hasLeft = false;
    return this.#faults();
  }

  async make(move: Move): Promise<Outcome> {
    const from = this.sight;
    const before = from.layer.kind === "menu" ? this.#beneath : from;
    const taken: Taken = { move, actions: [], cues: [], from: from.shape };
    this.history.push(taken);
    let isMissed = false;
    try {
      await make(move, this, taken.actions).catch((error: unknown) => {
        if (this.#session.signal.aborted || !(error instanceof Halt) || error.reason !== "target-not-found")
          throw error;
        isMissed = true;
      });
      if (isMissed) this.history.pop();
      const last = this.sight;
      const hung = await this.#awaitAnswer(isMissed ? undefined : move, last, before);
      if (hung) return this.#end(taken, "hang", "The app stops responding.");
      const { sight } = this;
      taken.to = sight.shape;
      taken.cues = cuesOf({
        move,
        actions: taken.actions,
        before: sight.layer.kind === "menu" ? from : before,
        last,
        after: sight,
        seen: this.#seen,
      });
      for (const text of [...from.landmarks, ...sight.landmarks]) this.#seen.add(text);
      const faults = await this.#faults();
      const at = sight.view.observation.tree?.widgets[0]?.url;
      const hasLeft =
        this.#hasLeft ||
        Boolean(this.limits.url && at && sight.layer.kind === "window" && !isSameSite(at, this.limits.url));
      this.isUsable = !hasLeft;
      return hasLeft ? { taken, faults: [], hasLeft } : { taken, sight, faults, isMissed };
    } catch (error) {
      const cause = this.#session.causeOf(error);
      if (cause instanceof AppExit) return this.#end(taken, cause.isCrash ? "crash" : undefined, cause.message);
      if (cause instanceof Halt && cause.message.endsWith(PAGE_CRASH)) return this.#end(taken, "crash", cause.message);
      throw cause;
    }
  }

  async perform(actions: Action[]): Promise<void> {
    await this.#session.perform(actions.map(tagAction), TARGET_MS);
  }

  async look(): Promise<void> {
    this.#see(await this.#session.wait({ needs: TREE, ms: STILL_MS }));
  }

  mayUse(control: Control): boolean {
    return whyHeldBack(control, this.sight, this.limits) === undefined;
  }

  async close(): Promise<void> {
    const started = this.#started;
    this.#started = undefined;
    this.isUsable = false;
    await started?.close();
  }

  /** Tells whether the app is hung. `before` is the screen beneath a menu that was open. */
  async #awaitAnswer(move: Move | undefined, last: Sight, before: Sight): Promise<boolean> {
    const session = this.#session;
    await session.catchUp();
    if (await session.haltIfHung(0)) return true;
    const { ms, isAnswer } = move ? answerTo(move, last.view, before.view) : { ms: 0, isAnswer: () => true };
    if (!isAnswer(await session.wait({ until: isAnswer, ms })) && (await session.haltIfHung(0))) return true;
    await this.look();
    if (this.sight.page.windows.length > 0) return false;
    // The app's window goes a moment before its exit is known.
    await session.wait({ until: (view) => view.drawn, ms: FIRST_SCREEN_MS });
    await this.look();
    return false;
  }

  #end(taken: Taken, kind: "crash" | "hang" | undefined, detail: string): Outcome {
    this.isUsable = false;
    const { move } = taken;
    const key = `${kind} ${formOf(move.control?.name ?? move.key)} ${headlineOf(detail)}`;
    return { taken, faults: kind ? [{ kind, key, detail: this.#session.secrets.maskOutput(detail) }] : [] };
  }

  async #faults(): Promise<Fault[]> {
    const { sight } = this;
    const mask = this.#session.secrets.maskOutput;
    const typed = typedIn(this.history.flatMap(({ actions }) => actions));
    const exceptions = exceptionsAmong(await this.#session.troubles(), typed);
    return [...exceptions, ...badTexts(sight, mask), ...layoutFaults(sight, typed, mask), ...unnamedControls(sight)];
  }

  #sightOf(view: View): Sight {
    return sightOf(view, this.#session.secrets.maskOutput);
  }

  #see(view: View): void {
    this.sight = this.#sightOf(view);
    if (this.sight.layer.kind !== "menu") this.#beneath = this.sight;
  }
}
