import { isDeepStrictEqual } from "node:util";
import type { XEvent } from "x11";
import { sharedArea, type Box } from "../../base/boxes.js";
import { clock } from "../../base/clock.js";
import type { Observation } from "../../evidence/observation.js";
import { clip } from "../../evidence/pixels.js";
import type { Frame } from "../../evidence/types.js";
import type { Screen } from "../desktop.js";
import { POLL_MS, nextByPolling } from "../polling.js";
import type { AppWindows } from "./app-windows.js";
import type { Camera } from "./camera.js";
import type { Connection } from "./connection.js";
import { listSurfaces, type Surface } from "./surfaces.js";
import type { Tray } from "./tray.js";
import { chainFrom, clientOf, type Window } from "./windows.js";

/** A covered window can change its title with no pixel changed and no event sent to us. */
const LIST_AGAIN_MS = 250;
/** A window that is being dragged never comes to rest. */
const MOST_RETAKES = 2;
const REARRANGED = ["MapNotify", "UnmapNotify", "ConfigureNotify"];

type Layer = Surface & { isOwn: boolean };

/** Observes the app: its pixels, and where its windows are. */
export class Observer implements Screen {
  #last?: { observation: Observation; raw: Frame; layers: Layer[]; at: number };
  #isRearranged = false;
  #drawnAt = -Infinity;
  #turn: Promise<unknown> = Promise.resolve();
  /** For each of the app's windows, the surface that it is in. */
  readonly #frames = new Map<number, number | undefined>();

  constructor(
    private readonly x: Connection,
    private readonly camera: Camera,
    private readonly windows: AppWindows,
    private readonly tray?: Tray,
  ) {
    x.client.on("event", ({ name }: XEvent) => (this.#isRearranged ||= REARRANGED.includes(name)));
  }

  /** Callers take turns, since the camera counts on each frame following the one before. */
  observe(): Promise<Observation> {
    const observation = this.#turn.then(() => this.#take(0));
    this.#turn = observation.catch(() => undefined);
    return observation;
  }

  next(last: Observation, ms: number, signal?: AbortSignal): Promise<Observation> {
    return nextByPolling(this, last, ms, signal, async (most) => {
      const limit = Math.min(POLL_MS, most);
      // The first change after a rest is taken at once, and those that follow at the usual pace.
      if (clock.now() - this.#drawnAt < 2 * POLL_MS) await clock.sleep(limit, signal);
      else await this.camera.untilDrawn(limit, signal);
    });
  }

  async #take(retakes: number): Promise<Observation> {
    const last = this.#last;
    const wasRearranged = this.#isRearranged;
    const at = clock.now();
    this.#isRearranged = false;
    const raw = await this.camera.frame();
    if (this.camera.wasDrawnOn) this.#drawnAt = clock.now();
    // A window can be drawn a moment before the window manager lists it.
    const isCurrent = last?.raw === raw && last.observation.windows.length > 0 && at - last.at < LIST_AGAIN_MS;
    if (isCurrent && !wasRearranged && retakes === 0) return last.observation;

    const [open, surfaces] = await Promise.all([this.windows.listOpen(), listSurfaces(this.x)]);
    const layers = await this.#layers(open, surfaces);
    // Another program's window may be in the frame and no longer in the list.
    if (this.#isRearranged && this.windows.isShared && retakes < MOST_RETAKES) return this.#take(retakes + 1);

    const shown = open.filter(({ isShown }) => isShown);
    const main = this.windows.anchor(shown);
    const observation = {
      frame: this.windows.isShared ? this.#ownPart(raw, layers) : raw,
      windows: shown.map((window) => ({
        ...window.box,
        title: window.title,
        titleBar: this.#titleBarOf(window, layers),
      })),
      trayIcons: this.tray?.boxes,
      main: main?.box,
      title: main?.title,
      surfaces: layers.filter(({ isOwn }) => isOwn).map(({ box }) => box),
      hiddenTitles: open.filter((window) => this.#isHidden(window, layers, raw)).map(({ title }) => title),
      coveredShare: Math.max(0, ...shown.map((window) => this.#coveredShare(window, layers))),
    };
    this.#last = { observation, raw, layers, at };
    return observation;
  }

  async #layers(open: Window[], surfaces: Surface[]): Promise<Layer[]> {
    const unplaced = open.filter(({ id, isShown }) => isShown && !surfaces.some((each) => this.#holds(each, id)));
    await Promise.all(unplaced.map(async ({ id }) => this.#frames.set(id, (await chainFrom(this.x, id)).at(-1))));
    const isOwn = (surface: Surface): boolean =>
      !this.windows.isShared ||
      surface.id === this.tray?.window ||
      open.some(({ id, client }) => this.#holds(surface, id) || client === clientOf(this.x, surface.id));
    return surfaces.map((surface) => ({ ...surface, isOwn: isOwn(surface) }));
  }

  #holds(surface: Surface, window: number): boolean {
    return this.#frames.get(window) === surface.id;
  }

  /** The part of the window manager's frame that is over the window. */
  #titleBarOf({ id, box }: Window, layers: Layer[]): Box | undefined {
    const frame = layers.find((layer) => this.#holds(layer, id))?.box;
    return frame && frame.y < box.y ? { ...frame, height: box.y - frame.y } : undefined;
  }

  #above(window: Window, layers: Layer[]): Layer[] {
    const at = layers.findIndex((layer) => this.#holds(layer, window.id));
    return at < 0 ? [] : layers.slice(at + 1);
  }

  #isHidden(window: Window, layers: Layer[], screen: Frame): boolean {
    const { box, isShown } = window;
    if (!isShown || !isDeepStrictEqual(clip(box, screen), box)) return true;
    const whole = layers.find((layer) => this.#holds(layer, window.id))?.box ?? box;
    return this.#above(window, layers).some((layer) => !(layer.isOwn && layer.isPopup) && sharedArea(layer.box, whole));
  }

  #coveredShare(window: Window, layers: Layer[]): number {
    const { box } = window;
    const others = this.#above(window, layers).filter(({ isOwn }) => !isOwn);
    return Math.min(1, others.reduce((sum, layer) => sum + sharedArea(layer.box, box), 0) / (box.width * box.height));
  }

  /** What other programs draw neither shows in it nor makes it a new frame. */
  #ownPart(raw: Frame, layers: Layer[]): Frame {
    const last = this.#last;
    if (last?.raw === raw && isDeepStrictEqual(last.layers, layers)) return last.observation.frame;
    const pixels = Buffer.alloc(raw.pixels.length);
    for (const { box, isOwn } of layers) {
      const { x, y, width, height } = clip(box, raw);
      for (let row = y; row < y + height; row++) {
        const start = 4 * (row * raw.width + x);
        if (isOwn) raw.pixels.copy(pixels, start, start, start + 4 * width);
        else pixels.fill(0, start, start + 4 * width);
      }
    }
    return last?.observation.frame.pixels.equals(pixels) ? last.observation.frame : { ...raw, pixels };
  }
}
