import { middle, type Box } from "../base/boxes.js";
import { clock, seconds } from "../base/clock.js";
import { Halt } from "../base/halt.js";
import { inSlices } from "../base/slices.js";
import type { Point } from "../dsl/targets.js";
import { tagCue, type TaggedCue } from "../evidence/cues/kinds.js";
import { TREE, joinNeeds, type Needs } from "../evidence/needs.js";
import { isSameFrame, type Scene } from "../evidence/observation.js";
import { cut } from "../evidence/pictures/picture.js";
import { choosePlace } from "../evidence/targets/choose-place.js";
import { needsOfTarget, placesOf, targetKindOf, type TaggedTarget } from "../evidence/targets/kinds.js";
import { inMenuBar } from "../evidence/targets/menu-item.js";
import { anchorOf } from "../evidence/targets/near.js";
import { widgetAt } from "../evidence/targets/widget.js";
import { inContainer, insideOf } from "../evidence/tree/containers.js";
import { whyNoneShows } from "../evidence/tree/describe.js";
import { nameOfWidget, widgetsNamed } from "../evidence/tree/find.js";
import type { Widget } from "../evidence/tree/tree.js";
import type { View } from "../evidence/view.js";
import type { Stage } from "./stage.js";
import { watch } from "./watch.js";

/** A target that was seen to move must then rest this long. Some animations go in jumps, with a pause between. */
const REST_MS = 400;
/** A target that has not been found in this time is also sought by its name in the tree, or at other scales. */
const QUICK_MS = 500;

export interface Located {
  point: Point;
  /** For a text or a picture: its place, and the view that it was found in. */
  box?: Box;
  view?: View;
}

export interface Seeking {
  /** It is to open a menu. */
  opensMenu?: boolean;
  /** A widget that is disabled is waited for. */
  mustBeEnabled?: boolean;
  needs?: Needs;
  /** The screen before the last action. Default: the last that was read. */
  earlier?: Scene;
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
  const search = { earlier: stage.lastView?.scene, ...seeking, isThorough: false };
  let needs = joinNeeds([needsOfTarget(target), seeking.needs]);
  let found: Box | string = "";
  let last: { view?: View; box?: Box } = {};
  let hasMoved = false;
  const until = async (view: View): Promise<boolean> => {
    const isKnown =
      last.view && isSameFrame(view.frame, last.view.frame) && view.observation.tree === last.view.observation.tree;
    if (!isKnown) found = await find(stage, view, target, search);
    const box = typeof found === "string" ? undefined : found;
    const moved = box && last.box && Math.hypot(box.x - last.box.x, box.y - last.box.y) > 1;
    hasMoved ||= Boolean(moved);
    last = { view, box: box ?? last.box };
    return box !== undefined && !moved;
  };

  for (;;) {
    const limit = search.isThorough ? deadline : Math.min(deadline, start + QUICK_MS);
    const view = await watch(stage, { cues, needs, ms: Math.max(0, limit - clock.now()), until });
    if (!search.isThorough && (typeof found === "string" || view.at >= limit)) {
      search.isThorough = true;
      last = { box: last.box };
      if (typeof found === "string" && ["label", "menuItem", "field"].includes(target.kind))
        needs = joinNeeds([needs, TREE]);
      continue;
    }
    if (typeof found === "string" && target.mayBeDisabled && search.mustBeEnabled) {
      search.mustBeEnabled = false;
      last = { box: last.box };
      continue;
    }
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

/** The target's one place, or a sentence that says why it has none. */
async function find(
  { pictures, signal }: Stage,
  view: View,
  target: TaggedTarget,
  { earlier, opensMenu, mustBeEnabled, isThorough }: Seeking & { isThorough: boolean },
): Promise<Box | string> {
  const { scene } = view;
  const kind = targetKindOf(target);
  const name = kind.nameOf(target);
  const inside = insideOf(scene, target.in);
  if (typeof inside === "string") return `${name} is not${inContainer(target.in)}, since ${inside}.`;
  const search = kind.find(target, { scene, earlier, pictures, isThorough });
  const all = Array.isArray(search) ? search : await inSlices(search, signal);
  const cue = target.text === undefined ? undefined : tagCue(target.text);
  const isWitnessed =
    all.length === 0 && cue && view.resultOf(cue).isWitnessed && ["text", "label"].includes(target.kind);
  const places = (isWitnessed ? view.placesOf(cue) : all).filter(inside);
  if (places.length > 0) {
    const meant =
      opensMenu && target.near === undefined && target.nth === undefined ? inMenuBar(scene, places) : places;
    const place = choosePlace({ name, places: meant }, anchorOf(scene, target), target.nth);
    return (typeof place !== "string" && mustBeEnabled && whyDisabled(scene, target, place)) || place;
  }
  if (all.length > 0) return `${name} is on the screen, but not${inContainer(target.in)}.`;
  if (kind.whyNotFound) return kind.whyNotFound(target, scene);
  const named = target.role && { role: target.role, name: target.text };
  if (named && scene.tree && widgetsNamed(scene.tree, named).length > 0) return whyNoneShows(scene, scene.tree, named);
  const state = cue && view.stateOf(cue);
  if (state?.seen && kind.whyNotThere) return kind.whyNotThere(target);
  return `${name} is not on the screen.${state?.closest ? ` The closest text is "${state.closest}".` : ""}`;
}

/** Only for a target that is meant as a widget. Text alone is clicked whatever its state. */
function whyDisabled(scene: Scene, { kind, role }: TaggedTarget, place: Box): string | undefined {
  const meant = kind === "checkable" ? ({ checked }: Widget) => checked !== undefined : role;
  const widget = meant && widgetAt(scene, place, meant);
  return widget && !widget.enabled ? `The ${nameOfWidget(widget)} is disabled.` : undefined;
}
