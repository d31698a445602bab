import { seconds } from "../clock.js";
import type { TextCue } from "../dsl/cues.js";
import { isText, quoted, wordsOf } from "../dsl/parts.js";
import type { ImageTarget, Point, Target, WordedTarget } from "../dsl/targets.js";
import { Halt } from "../halt.js";
import { middle } from "../screen/boxes.js";
import { findPicture } from "../screen/pictures/find.js";
import { cut } from "../screen/pictures/picture.js";
import { inSlices } from "../screen/slices.js";
import type { Box, Frame } from "../screen/types.js";
import { choosePlace } from "./choose-place.js";
import { anchorOf } from "./near.js";
import { inMenuBar, placesOf, sightOf } from "./places.js";
import type { Stage } from "./run.js";
import { onScreen, type View } from "./view.js";
import { watch } from "./watch.js";

/** A target that was seen to move must then rest this long. Some animations go in jumps, with a pause between. */
const REST_MS = 400;

type Sighted = WordedTarget | ImageTarget;

export interface Located {
  point: Point;
  /** For a text or a picture: its place, and the view that it was found in. */
  box?: Box;
  view?: View;
}

/** Waits up to `ms` for a target to be on the screen, in one place and at rest. `isMenu`: it is to open a menu. */
export async function locate(run: Stage, written: Target, ms: number, isMenu = false): Promise<Located> {
  const { desktop, clock, signal } = run;
  await desktop.catchUp(signal);
  if (!isText(written) && "x" in written) return { point: onScreen(written, await desktop.capture()) };

  const target: Sighted = isText(written) ? { text: written } : written;
  const cues = ["image" in target ? undefined : wordsOf(target), target.near].filter((cue) => cue !== undefined);
  const deadline = clock.now() + ms;
  const earlier = run.latest.view;
  let found: Box | string = "";
  let last: { frame?: Frame; box?: Box } = {};
  let hasMoved = false;
  const until = async (view: View): Promise<boolean> => {
    if (view.frame !== last.frame) found = await find(run, view, target, { earlier, isMenu });
    const box = typeof found === "string" ? undefined : found;
    const moved = box && last.box && Math.hypot(box.x - last.box.x, box.y - last.box.y) > 1;
    hasMoved ||= Boolean(moved);
    last = { frame: view.frame, box: box ?? last.box };
    return box !== undefined && !moved;
  };

  for (;;) {
    const view = await watch(run, { cues, ms: Math.max(0, deadline - clock.now()), until });
    if (typeof found === "string") {
      run.aimedAt = whereToLook(view, cues);
      throw new Halt("target-not-found", `After ${seconds(ms)}: ${found}`);
    }
    const box: Box = found;
    if (hasMoved) await clock.sleep(REST_MS, signal);
    // The reading may be of an older frame, so the place is looked at once more.
    const { frame } = await desktop.capture();
    if (Buffer.compare(cut(frame, box).rgba, cut(view.frame, box).rgba) === 0 || (await isStillAt(box))) {
      const { x, y } = middle(box);
      return { point: { x: x + (target.offset?.x ?? 0), y: y + (target.offset?.y ?? 0) }, box, view };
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

/** For a target that was not found: the text that it should be near, or else itself, or else the text most like it. */
function whereToLook({ look }: View, cues: readonly TextCue[]): Point | undefined {
  const own = look.sightings.slice(0, cues.length);
  const box = own.findLast(({ seen }) => seen)?.box ?? look.lines[own[0]?.closestLine ?? -1]?.box;
  return box && middle(box);
}

async function find(
  run: Stage,
  view: View,
  target: Sighted,
  { earlier, isMenu }: { earlier?: View; isMenu: boolean },
): Promise<Box | string> {
  const sight = sightOf(view);
  const places =
    "image" in target
      ? await inSlices(findPicture(view.frame, run.pictures.get(target.image)!), run.signal)
      : placesOf(sight, target, earlier && sightOf(earlier));
  const name = nameOf(target);
  const meant = isMenu && target.near === undefined && target.nth === undefined ? inMenuBar(sight, places) : places;
  if (places.length > 0) return choosePlace({ name, places: meant }, anchorOf(sight, target), target.nth);
  if ("image" in target) return `${name} is not on the screen.`;
  const text = wordsOf(target);
  const { seen, closest } = view.states([text])[0]!;
  if (seen && "field" in target)
    return `${quoted(text)} is on the screen, but no field of its own is beside, below or around it.`;
  if (seen) return `${quoted(text)} is on the screen, but not in a menu that has just opened.`;
  return `${name} is not on the screen.${closest ? ` The closest text is "${closest}".` : ""}`;
}

function nameOf(target: Sighted): string {
  if ("image" in target) return `The image ${target.image}`;
  return `${"field" in target ? "The field " : ""}${quoted(wordsOf(target))}`;
}
