import type { Box } from "../base/boxes.js";
import { inSlices } from "../base/slices.js";
import { tagCue } from "../evidence/cues/kinds.js";
import type { Scene } from "../evidence/observation.js";
import { choosePlace } from "../evidence/targets/choose-place.js";
import { targetKindOf, type TaggedTarget } from "../evidence/targets/kinds.js";
import { inMenuBar } from "../evidence/targets/menu-bar.js";
import { anchorOf } from "../evidence/targets/near.js";
import { widgetAt } from "../evidence/targets/widget.js";
import { inContainer, insideOf } from "../evidence/tree/containers.js";
import { whyNoneShows } from "../evidence/tree/describe.js";
import { nameOfWidget, widgetsNamed } from "../evidence/tree/find.js";
import type { Widget } from "../evidence/tree/tree.js";
import type { View } from "../evidence/view.js";
import type { Stage } from "./stage.js";

export interface Finding {
  /** It is to open a menu. */
  opensMenu?: boolean;
  /** A widget that is disabled is waited for. */
  mustBeEnabled?: boolean;
  /** The screen before the last action. Default: the last that was read. */
  earlier?: Scene;
  /** A picture is also sought at other scales. */
  isThorough?: boolean;
}

/** The target's one place, or a sentence that says why it has none. */
export async function findPlace(
  { pictures, signal }: Stage,
  view: View,
  target: TaggedTarget,
  { earlier, opensMenu, mustBeEnabled, isThorough }: Finding,
): Promise<Box | string> {
  const { scene } = view;
  const kind = targetKindOf(target);
  const name = kind.nameOf(target);
  const inside = insideOf(scene, target.in);
  if (typeof inside === "string") return `${name} is not${inContainer(target.in)}, since ${inside}.`;
  const isMenu = opensMenu && target.near === undefined && target.nth === undefined;
  const search = kind.find(target, { scene, earlier, pictures, isMenu, isThorough });
  const all = Array.isArray(search) ? search : await inSlices(search, signal);
  const cue = target.text === undefined ? undefined : tagCue(target.text);
  const isWitnessed =
    all.length === 0 && cue && view.resultOf(cue).isWitnessed && ["text", "label"].includes(target.kind);
  const places = (isWitnessed ? view.placesOf(cue) : all).filter(inside);
  if (places.length > 0) {
    const meant = isMenu ? inMenuBar(scene, places) : places;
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
