import { clock } from "../base/clock.js";
import { hasSameWindows, isSameObservation, type Observation } from "../evidence/observation.js";
import { pixelsOf, sameRow } from "../evidence/pixels.js";
import type { View } from "../evidence/view.js";
import type { Secrets } from "../secrets/secrets.js";
import type { AppSession } from "../session/app-session.js";
import type { Picture } from "./pictures.js";

/** The screen is read once it has rested this long, or after the longer time if it never does. */
const READ_MS = { still: 120, moving: 1000 };
/** A caret that blinks changes a strip no wider than this, and no widget. */
const CARET_PIXELS = 4;

export interface ViewerEvents {
  onPicture(picture: Picture): void;
  onView(view: View): void;
  /** The app has exited, or its desktop has failed. */
  onGone(cause: unknown): void;
}

/** Follows the app's screen for the page, and keeps a reading of it, with its widgets, for pointing at. */
export class Viewer {
  latest!: Observation;
  view?: View;
  /** While steps run, the cores are theirs. */
  isPaused = false;
  readonly #closed = new AbortController();
  #reading?: Promise<unknown>;
  #readAt = 0;

  constructor(
    private readonly session: AppSession,
    /** They may come to include one that was typed after the app started. */
    private readonly secrets: () => Secrets,
    private readonly events: ViewerEvents,
  ) {}

  async start(): Promise<void> {
    await this.#take(await this.session.raw.screen.observe());
    this.#follow().catch((error: unknown) => {
      if (!this.#closed.signal.aborted) this.events.onGone(this.session.failure ?? error);
    });
  }

  close(): void {
    this.#closed.abort();
  }

  /** The screen now, with the widgets if they are known. It takes no time, so it holds no input up. */
  get seen(): Observation {
    const { latest, view } = this;
    return view && isSameButForCaret(view.observation, latest) ? { ...latest, tree: view.observation.tree } : latest;
  }

  /** A view of the screen as it is now. */
  async fresh(): Promise<View> {
    await this.#reading;
    if (!this.#isRead) await this.#read();
    return this.view!;
  }

  get #isRead(): boolean {
    return this.view !== undefined && isSameObservation(this.view.observation, this.latest);
  }

  async #follow(): Promise<void> {
    for (;;) {
      const last = this.latest;
      const next = await this.session.raw.screen.next(last, READ_MS.still, this.#closed.signal);
      if (this.session.failure || (this.session.hasExited && !this.isPaused)) throw new Error("The app has exited.");
      const isStill = isSameObservation(next, last);
      if (!isStill) await this.#take(next);
      const isDue = isStill || clock.now() - this.#readAt > READ_MS.moving;
      if (isDue && !this.isPaused && !this.#reading && !this.#isRead) this.#read().catch(() => undefined);
    }
  }

  /** If there are secrets, no picture goes out before it has been searched for them. */
  async #take(observation: Observation): Promise<void> {
    const { session } = this;
    if (this.#isRead) this.#readAt = clock.now();
    this.latest = observation;
    const secrets = this.secrets();
    const view = secrets.hasAny ? await session.read(observation, [], this.#closed.signal) : undefined;
    this.events.onPicture({ frame: observation.frame, hidden: view ? secrets.conceal(view.reading.lines).boxes : [] });
  }

  #read(): Promise<void> {
    const { session, seen } = this;
    const read = async (): Promise<void> => {
      const tree = seen.tree ?? (await session.readTree(seen));
      this.view = await session.read({ ...seen, tree }, [], this.#closed.signal);
      this.#readAt = clock.now();
      this.events.onView(this.view);
    };
    const reading = read().finally(() => (this.#reading = undefined));
    this.#reading = reading.catch(() => undefined);
    return reading;
  }
}

function isSameButForCaret(a: Observation, b: Observation): boolean {
  const { width, height } = a.frame;
  if (!hasSameWindows(a, b) || width !== b.frame.width || height !== b.frame.height) return false;
  const old = pixelsOf(a.frame);
  const now = pixelsOf(b.frame);
  let caret: number | undefined;
  for (let y = 0; y < height; y++) {
    if (sameRow(a.frame, b.frame, y)) continue;
    for (let x = 0; x < width; x++) {
      if (old[y * width + x] === now[y * width + x]) continue;
      caret ??= x;
      if (Math.abs(x - caret) > CARET_PIXELS) return false;
    }
  }
  return true;
}
