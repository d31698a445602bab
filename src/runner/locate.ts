import { seconds } from "../clock.js";
import { isText, quoted } from "../dsl/parts.js";
import type { TextCue } from "../dsl/cues.js";
import type { ImageTarget, Point, Target, TextTarget } from "../dsl/targets.js";
import { Halt } from "../halt.js";
import { findCue } from "../screen/cues/match.js";
import { findPicture } from "../screen/pictures/find.js";
import { cut } from "../screen/pictures/picture.js";
import { inSlices } from "../screen/slices.js";
import type { Box, Frame } from "../screen/types.js";
import { choosePlace, middle, type Sought } from "./choose-place.js";
import type { Stage } from "./run.js";
import { onScreen, type View } from "./view.js";
import { watch } from "./watch.js";

/** A target that was seen to move must then rest this long. Some animations go in jumps, with a pause between. */
const REST_MS = 400;

/** Waits up to `ms` for a target to be on the screen, in one place and at rest, and gives its point. */
export async function locate(run: Stage, written: Target, ms: number): Promise<Point> {
  const { desktop, clock, signal } = run;
  await desktop.catchUp(signal);
  if (!isText(written) && "x" in written) return onScreen(written, await desktop.capture());

  const target = isText(written) ? { text: written } : written;
  const cues = ["text" in target ? target.text : undefined, target.near].filter((cue) => cue !== undefined);
  const deadline = clock.now() + ms;
  let found: Box | string = "";
  let last: { frame?: Frame; box?: Box } = {};
  let hasMoved = false;
  const until = async (view: View): Promise<boolean> => {
    if (view.frame !== last.frame) found = await find(run, view, target);
    const box = typeof found === "string" ? undefined : found;
    const moved = box && last.box && Math.hypot(box.x - last.box.x, box.y - last.box.y) > 1;
    hasMoved ||= Boolean(moved);
    last = { frame: view.frame, box: box ?? last.box };
    return box !== undefined && !moved;
  };

  for (;;) {
    const { view } = await watch(run, { cues, ms: Math.max(0, deadline - clock.now()), until });
    if (typeof found === "string") throw new Halt("target-not-found", `After ${seconds(ms)}: ${found}`);
    const box: Box = found;
    if (hasMoved) await clock.sleep(REST_MS, signal);
    // The reading may be of an older frame, so the place is looked at once more.
    const { frame } = await desktop.capture();
    if (Buffer.compare(cut(frame, box).rgba, cut(view.frame, box).rgba) === 0 || (await isStillAt(box))) {
      const { x, y } = middle(box);
      return { x: x + (target.offset?.x ?? 0), y: y + (target.offset?.y ?? 0) };
    }
    if (clock.now() >= deadline)
      throw new Halt("target-not-found", `${nameOf(target)} did not stop moving in ${seconds(ms)}.`);
  }

  /** Its pixels also change when it only blinks, or has a caret in it. */
  async function isStillAt(box: Box): Promise<boolean> {
    await watch(run, { cues, ms: 0, until });
    return typeof found !== "string" && Math.hypot(found.x - box.x, found.y - box.y) <= 1;
  }
}

async function find(run: Stage, view: View, target: TextTarget | ImageTarget): Promise<Box | string> {
  const sought: Sought =
    "text" in target
      ? placesOf(view, target.text)
      : {
          name: nameOf(target),
          places: await inSlices(findPicture(view.frame, run.pictures.get(target.image)!), run.signal),
        };
  if (sought.places.length > 0)
    return choosePlace(sought, target.near === undefined ? undefined : placesOf(view, target.near), target.nth);
  const closest = "text" in target ? view.states([target.text])[0]!.closest : undefined;
  return `${sought.name} is not on the screen.${closest ? ` The closest text is "${closest}".` : ""}`;
}

function placesOf(view: View, text: TextCue): Sought {
  return { name: quoted(text), places: [...findCue(view.look.lines, text)].map(({ box }) => box) };
}

function nameOf(target: TextTarget | ImageTarget): string {
  return "text" in target ? quoted(target.text) : `The image ${target.image}`;
}
