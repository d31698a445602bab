import type { Screenshot } from "@crowecawcaw/xa11y";
import { isEmpty, type Box } from "../../base/boxes.js";
import { isSameObservation, type Observation } from "../../evidence/observation.js";
import { clip } from "../../evidence/pixels.js";
import type { Frame } from "../../evidence/types.js";
import type { Screen } from "../desktop.js";
import { nextByPolling } from "../polling.js";
import { hasTitle } from "../titles.js";
import { orHalt, type Library } from "./library.js";
import { View } from "./view.js";
import type { Window, Windows } from "./windows.js";

/** A window that is being dragged never comes to rest, and is left out. */
const MOST_RETAKES = 2;

/** Shows the app's windows on black. No system tells what lies over a window, so only those in front are shown. */
export class NativeScreen implements Screen {
  #last?: Observation;

  constructor(
    private readonly library: Library,
    private readonly windows: Windows,
    private readonly title: string | RegExp,
    public view: View,
  ) {}

  observe(): Promise<Observation> {
    return this.#take(0);
  }

  next(last: Observation, ms: number, signal?: AbortSignal): Promise<Observation> {
    return nextByPolling(this, last, ms, signal);
  }

  async #take(retakes: number): Promise<Observation> {
    // An app that does not answer draws nothing new, and another may have come in front of it.
    if ((await this.windows.isHung()) && this.#last) return this.#last;
    const all = this.windows.latest;
    const shown = retakes > MOST_RETAKES ? [] : inFront(all);
    const plain = shown.filter(({ isPopup, isDialog }) => !isPopup && !isDialog);
    const main = plain.findLast((window) => hasTitle(window, this.title)) ?? plain.at(-1) ?? shown[0];
    if (main && !this.view.shows(main.box)) this.view = await View.around(this.library, main.box);
    const { view } = this;
    const frame = await this.#frameOf(shown, view);
    // The keyboard may have gone to another program meanwhile, whose window is then in the picture.
    const hasChanged = !this.#last?.frame.pixels.equals(frame.pixels);
    if (hasChanged && shown.length > 0 && placesOf(inFront(await this.windows.surfaces())) !== placesOf(shown))
      return this.#take(retakes + 1);

    const hiddenTitles = all.filter((window) => !window.isPopup && !shown.includes(window)).map(({ title }) => title);
    const observation = {
      frame: hasChanged ? frame : this.#last!.frame,
      windows: shown.filter(({ isPopup }) => !isPopup).map(({ box, title }) => ({ ...view.inFrame(box), title })),
      main: main && view.inFrame(main.box),
      title: main?.title,
      surfaces: shown.map(({ box }) => view.inFrame(box)),
      hiddenTitles,
      leftOut: hiddenTitles.length > 0 ? "--native reads only the window that has the keyboard" : undefined,
    };
    if (!this.#last || !isSameObservation(observation, this.#last)) this.#last = observation;
    return this.#last;
  }

  async #frameOf(shown: readonly Window[], view: View): Promise<Frame> {
    const { width, height } = view.size;
    const frame = { width, height, pixels: Buffer.alloc(4 * width * height) };
    for (const region of shown.map(({ box }) => view.clipped(box)).filter((box) => !isEmpty(box)))
      draw(await orHalt("take a screenshot", this.library.screenshot({ region })), frame, view.inFrame(region));
    return frame;
  }
}

/** From the bottom up: the window that has the keyboard, with its pop-ups, and if it is a dialog, those that it was raised with. */
export function inFront(all: readonly Window[]): Window[] {
  const active = all.find(({ isFocused, isPopup }) => isFocused && !isPopup);
  if (!active) return [];
  const behind = active.isDialog ? all.filter((window) => window !== active && !window.isPopup) : [];
  return [...behind, active, ...all.filter(({ isPopup }) => isPopup)];
}

function placesOf(windows: readonly Window[]): string {
  return JSON.stringify(windows.map(({ box }) => box));
}

/** A screenshot has red first, and a frame has blue. */
function draw(shot: Screenshot, frame: Frame, place: Box): void {
  const from = shot.pixels;
  const to = frame.pixels;
  const shotWidth = shot.width;
  const size = { width: Math.min(place.width, shotWidth), height: Math.min(place.height, shot.height) };
  const { x, y, width, height } = clip({ ...place, ...size }, frame);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const source = 4 * (row * shotWidth + column);
      const at = 4 * ((y + row) * frame.width + x + column);
      to[at] = from[source + 2]!;
      to[at + 1] = from[source + 1]!;
      to[at + 2] = from[source]!;
    }
  }
}
