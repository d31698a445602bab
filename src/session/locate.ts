import { middle, type Box } from "../base/boxes.js";
import { clock, seconds } from "../base/clock.js";
import { Halt } from "../base/halt.js";
import type { Point } from "../dsl/targets.js";
import { tagCue, type TaggedCue } from "../evidence/cues/kinds.js";
import { TREE, joinNeeds, type Needs } from "../evidence/needs.js";
import { isSameFrame } from "../evidence/observation.js";
import { cut } from "../evidence/pictures/picture.js";
import { needsOfTarget, placesOf, targetKindOf, type TaggedTarget } from "../evidence/targets/kinds.js";
import type { View } from "../evidence/view.js";
import { findPlace, type Finding } from "./find-place.js";
import type { Stage } from "./stage.js";
import { watch } from "./watch.js";

/** A target that was seen to move must then rest this long. Some animations go in jumps, with a pause between. */
const REST_MS = 400;
/**
 * A target that is not found is also sought by its name in the tree, or at other scales. That comes only at the end of
 * the wait, since an icon called "Save" is not the button of a dialog that is about to open. A field is sought sooner.
 */
const FIELD_MS = 500;

export interface Located {
  point: Point;
  /** For a text or a picture: its place, and the view that it was found in. */
  box?: Box;
  view?: View;
}

export interface Seeking extends Finding {
  needs?: Needs;
}

/** Waits up to `ms` for a target to be on the screen, in one place and at rest. */
export async function locate(stage: Stage, target: TaggedTarget, ms: number, seeking: Seeking = {}): Promise<Located> {
  const { screen, input, signal } = stage;
  await input.catchUp(signal);
  if (target.kind === "point" && !seeking.needs)
    return { point: middle(placesOf({ ...(await screen.observe()), lines: [] }, target)[0]!) };

  const cues = [target.text, target.near].filter((text) => text !== undefined).map(tagCue);
  const start = clock.now();
  const deadline = start + ms;
  const search = { earlier: stage.lastView?.scene, ...seeking, isThorough: target.kind === "image" && stage.isScaled };
  // A page's fields often have only a faint hint, or a name that is not drawn.
  const byName = target.kind === "field" && stage.extras.isTreeQuick ? TREE : undefined;
  let needs = joinNeeds([needsOfTarget(target), seeking.needs, byName]);
  let found: Box | string = "";
  let last: { view?: View; box?: Box } = {};
  let hasMoved = false;
  const until = async (view: View): Promise<boolean> => {
    const isKnown =
      last.view && isSameFrame(view.frame, last.view.frame) && view.observation.tree === last.view.observation.tree;
    if (!isKnown) found = await findPlace(stage, view, target, search);
    const box = typeof found === "string" ? undefined : found;
    const moved = box && last.box && Math.hypot(box.x - last.box.x, box.y - last.box.y) > 1;
    hasMoved ||= Boolean(moved);
    last = { view, box: box ?? last.box };
    return box !== undefined && !moved;
  };
  const restsOn = (): Box[] => (typeof found === "string" ? [] : [found]);

  for (;;) {
    const limit = search.isThorough || target.kind !== "field" ? deadline : Math.min(deadline, start + FIELD_MS);
    const view = await watch(stage, { cues, needs, ms: Math.max(0, limit - clock.now()), until, restsOn });
    if (typeof found === "string" && widen()) {
      last = { box: last.box };
      continue;
    }
    if (typeof found === "string") {
      stage.aimedAt = whereToLook(view, cues);
      throw new Halt("target-not-found", `After ${seconds(ms)}: ${found}`);
    }
    const box: Box = found;
    if (target.kind === "image") stage.isScaled ||= box.width !== stage.pictures.get(target.image)!.width;
    if (hasMoved) await clock.sleep(REST_MS, signal);
    // The reading may be of an older frame, so the place is looked at once more.
    const { frame } = await (screen.observeAfresh?.() ?? screen.observe());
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

  /** Tells whether there was a wider search left to try. */
  function widen(): boolean {
    if (!search.isThorough) {
      search.isThorough = true;
      if (["label", "menuItem", "field"].includes(target.kind)) needs = joinNeeds([needs, TREE]);
      return true;
    }
    if (!target.mayBeDisabled || !search.mustBeEnabled) return false;
    search.mustBeEnabled = false;
    return true;
  }

  /** Its pixels also change when it only blinks, or has a caret in it. */
  async function isStillAt(box: Box): Promise<boolean> {
    await watch(stage, { cues, needs, ms: 0, until });
    return typeof found !== "string" && Math.hypot(found.x - box.x, found.y - box.y) <= 1;
  }
}

/** For a target that was not found: the text that it should be near, or else itself, or else the text most like it. */
function whereToLook(view: View, cues: readonly TaggedCue[]): Point | undefined {
  const results = cues.map((cue) => view.resultOf(cue));
  const box = results.findLast(({ seen }) => seen)?.box ?? view.reading.lines[results[0]?.closestLine ?? -1]?.box;
  return box && middle(box);
}
