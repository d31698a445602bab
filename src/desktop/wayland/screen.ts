import { isDeepStrictEqual } from "node:util";
import { sharedArea } from "../../base/boxes.js";
import { abortable, clock, within } from "../../base/clock.js";
import type { Observation } from "../../evidence/observation.js";
import { clip } from "../../evidence/pixels.js";
import type { Screen } from "../desktop.js";
import { nextByPolling } from "../polling.js";
import type { Camera } from "./camera.js";
import type { Windows } from "./windows.js";

/** A covered window can change its title with no pixel changed. */
const LIST_AGAIN_MS = 250;

export class WaylandScreen implements Screen {
  #last?: { observation: Observation; at: number };
  #turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly camera: Camera,
    private readonly windows: Windows,
  ) {}

  observe(): Promise<Observation> {
    const observation = this.#turn.then(() => this.#take());
    this.#turn = observation.catch(() => undefined);
    return observation;
  }

  next(last: Observation, ms: number, signal?: AbortSignal): Promise<Observation> {
    return nextByPolling(this, last, ms, signal, async (most) => {
      signal?.throwIfAborted();
      if (this.#last?.observation.frame !== last.frame) return;
      await within(Math.min(most, LIST_AGAIN_MS), abortable(this.camera.drawn(), signal), () => undefined);
    });
  }

  async #take(): Promise<Observation> {
    const last = this.#last;
    const at = clock.now();
    const frame = await this.camera.frame();
    const isCurrent = last?.observation.frame === frame && last.observation.windows.length > 0;
    if (isCurrent && at - last.at < LIST_AGAIN_MS) return last.observation;

    const windows = await this.windows.list();
    const main = this.windows.anchor(windows);
    const hidden = windows.filter(
      ({ box, frame: whole }, index) =>
        !isDeepStrictEqual(clip(box, frame), box) ||
        windows.slice(index + 1).some((above) => sharedArea(above.frame, whole) > 0),
    );
    const observation = {
      frame,
      windows: windows.map(({ box, frame: whole, title, measuredFrom }) => ({
        ...box,
        title,
        measuredFrom,
        titleBar: whole.y < box.y ? { ...whole, height: box.y - whole.y } : undefined,
      })),
      main: main?.box,
      title: main?.title,
      surfaces: [...windows.map((window) => window.frame), ...windows.flatMap(({ menus }) => menus)],
      hiddenTitles: hidden.map(({ title }) => title),
    };
    this.#last = { observation, at };
    return observation;
  }
}
