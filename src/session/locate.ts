import { middle, type Box } from "../base/boxes.js";
import { clock, seconds } from "../base/clock.js";
import { Halt } from "../base/halt.js";
import { inSlices } from "../base/slices.js";
import type { Point } from "../dsl/targets.js";
import { tagCue, type TaggedCue } from "../evidence/cues/kinds.js";
import { isSameFrame } from "../evidence/observation.js";
import { cut } from "../evidence/pictures/picture.js";
import { choosePlace } from "../evidence/targets/choose-place.js";
import { placesOf, targetKindOf, type TaggedTarget } from "../evidence/targets/kinds.js";
import { inMenuBar } from "../evidence/targets/menu-item.js";
import { anchorOf } from "../evidence/targets/near.js";
import type { Frame } from "../evidence/types.js";
import type { View } from "../evidence/view.js";
import type { Stage } from "./stage.js";
import { watch } from "./watch.js";

/** A target that was seen to move must then rest this long. Some animations go in jumps, with a pause between. */
const REST_MS = 400;

export interface Located {
  point: Point;
  /** For a text or a picture: its place, and the view that it was found in. */
  box?: Box;
  view?: View;
}

/** Waits up to `ms` for a target to be on the screen, in one place and at rest. `isMenu`: it is to open a menu. */
export async function locate(stage: Stage, target: TaggedTarget, ms: number, isMenu = false): Promise<Located> {
  const { screen, input, signal } = stage;
  await input.catchUp(signal);
  if (target.kind === "point")
    return { point: middle(placesOf({ ...(await screen.observe()), lines: [] }, target)[0]!) };

  const cues = [target.text, target.near].filter((text) => text !== undefined).map(tagCue);
  const deadline = clock.now() + ms;
  const earlier = stage.lastView;
  let found: Box | string = "";
  let last: { frame?: Frame; box?: Box } = {};
  let hasMoved = false;
  const until = async (view: View): Promise<boolean> => {
    if (!last.frame || !isSameFrame(view.frame, last.frame))
      found = await find(stage, view, target, { earlier, isMenu });
    const box = typeof found === "string" ? undefined : found;
    const moved = box && last.box && Math.hypot(box.x - last.box.x, box.y - last.box.y) > 1;
    hasMoved ||= Boolean(moved);
    last = { frame: view.frame, box: box ?? last.box };
    return box !== undefined && !moved;
  };

  for (;;) {
    const view = await watch(stage, { cues, ms: Math.max(0, deadline - clock.now()), until });
    if (typeof found === "string") {
      stage.aimedAt = whereToLook(view, cues);
      throw new Halt("target-not-found", `After ${seconds(ms)}: ${found}`);
    }
    const box: Box = found;
    if (hasMoved) await clock.sleep(REST_MS, signal);
    // The reading may be of an older frame, so the place is looked at once more.
    const { frame } = await screen.observe();
    if (Buffer.compare(cut(frame, box).rgba, cut(view.frame, box).rgba) === 0 || (await isStillAt(box))) {
      const { x, y } = middle(box);
      return { point: { x: x + (target.offset?.x ?? 0), y: y + (target.offset?.y ?? 0) }, box, view };
    }
    if (clock.now() >= deadline)
      throw new Halt(
        "target-not-found",
        `${targetKindOf(target).nameOf(target)} did not stop moving in ${seconds(ms)}.`,
      );
  }

  /** Its pixels also change when it only blinks, or has a caret in it. */
  async function isStillAt(box: Box): Promise<boolean> {
    await watch(stage, { cues, ms: 0, until });
    return typeof found !== "string" && Math.hypot(found.x - box.x, found.y - box.y) <= 1;
  }
}

/** For a target that was not found: the text that it should be near, or else itself, or else the text most like it. */
function whereToLook(view: View, cues: readonly TaggedCue[]): Point | undefined {
  const results = cues.map((cue) => view.resultOf(cue));
  const box = results.findLast(({ seen }) => seen)?.box ?? view.reading.lines[results[0]?.closestLine ?? -1]?.box;
  return box && middle(box);
}

/** The target's one place, or a sentence that says why it has none. */
async function find(
  { pictures, signal }: Stage,
  view: View,
  target: TaggedTarget,
  { earlier, isMenu }: { earlier?: View; isMenu: boolean },
): Promise<Box | string> {
  const { scene } = view;
  const kind = targetKindOf(target);
  const name = kind.nameOf(target);
  const search = kind.find(target, { scene, earlier: earlier?.scene, pictures });
  const places = Array.isArray(search) ? search : await inSlices(search, signal);
  const meant = isMenu && target.near === undefined && target.nth === undefined ? inMenuBar(scene, places) : places;
  if (places.length > 0) return choosePlace({ name, places: meant }, anchorOf(scene, target), target.nth);
  const state = target.text === undefined ? undefined : view.stateOf(tagCue(target.text));
  if (state?.seen && kind.whyNotThere) return kind.whyNotThere(target);
  return `${name} is not on the screen.${state?.closest ? ` The closest text is "${state.closest}".` : ""}`;
}
