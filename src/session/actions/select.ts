import { contains, grown, middle, type Box } from "../../base/boxes.js";
import { seconds } from "../../base/clock.js";
import { Halt } from "../../base/halt.js";
import { quoted } from "../../dsl/parts.js";
import { pattern } from "../../dsl/schema-parts.js";
import type { TextCue } from "../../dsl/text.js";
import { TREE } from "../../evidence/needs.js";
import type { Scene } from "../../evidence/observation.js";
import { tagTarget, targetSchema, type TaggedTarget } from "../../evidence/targets/kinds.js";
import { widgetAt } from "../../evidence/targets/widget.js";
import { findCue } from "../../evidence/text/match.js";
import { isExact } from "../../evidence/text/structure.js";
import { shortened } from "../../evidence/tree/describe.js";
import { LISTS, isName, nameOfWidget, widgetsNamed } from "../../evidence/tree/find.js";
import { shownAmong } from "../../evidence/tree/shown.js";
import type { Widget } from "../../evidence/tree/tree.js";
import type { View } from "../../evidence/view.js";
import { locate } from "../locate.js";
import { watch } from "../watch.js";
import { describeTarget } from "./aim.js";
import { clickOn } from "./click.js";
import type { Acting, ActionKind, ActionOf } from "./kind.js";
import { scrollUntil } from "./wheel.js";

/** A list that has not moved this long after a turn of the wheel is at its end. */
const PATIENCE_MS = 400;

export const selectAction: ActionKind<ActionOf<"select">> = {
  shape: { target: targetSchema, option: pattern },
  needs: () => TREE,
  perform: select,
  isSlight: () => true,
  describe: ({ target, option }) => `select ${quoted(option)} in ${describeTarget(target)}`,
};

async function select({ target: given, option }: ActionOf<"select">, acting: Acting): Promise<void> {
  const target: TaggedTarget = given.kind === "text" ? { ...given, kind: "field", role: "combobox" } : given;
  const { box, view } = await locate(acting.stage, target, acting.waitMs, { needs: TREE, mustBeEnabled: true });
  const widget = widgetAt(view!.scene, box!, ({ role }) => role === "combobox" || LISTS.includes(role));
  if (widget && widget.role !== "combobox") {
    await bringIntoView(acting, widget.inView, option);
    const list = { role: widget.role, name: widget.name || undefined };
    return clickOn(acting, tagTarget({ role: "option", name: option, in: list }));
  }
  await clickOn(acting, target);
  await chooseInPopup(acting, view!, option);
  if (widget) await confirmChosen(acting, widget, option);
}

async function chooseInPopup(acting: Acting, closed: View, option: TextCue): Promise<void> {
  const { stage, waitMs } = acting;
  const popupIn = ({ observation }: View): Box | undefined =>
    observation.surfaces?.slice(closed.observation.surfaces?.length).at(-1);
  const until = (view: View): boolean => popupIn(view) !== undefined || optionsIn(view.scene, option).length > 0;
  const popup = popupIn(await watch(stage, { cues: [], needs: TREE, ms: waitMs, until }));
  if (popup) await bringIntoView(acting, popup, option);
  const item =
    optionsIn(stage.lastView!.scene, option).length > 0
      ? { role: "option" as const, name: option }
      : { menuItem: option };
  // A list may open with its choice right over the place where the combobox showed it.
  const lines = closed.scene.lines.filter(({ box }) => !popup || !contains(popup, middle(box)));
  await clickOn(acting, tagTarget(item), { earlier: { ...closed.scene, lines } });
}

function optionsIn(scene: Scene, name: TextCue): Widget[] {
  return scene.tree ? shownAmong(scene, scene.tree, widgetsNamed(scene.tree, { role: "option", name })) : [];
}

async function bringIntoView(acting: Acting, list: Box, option: TextCue): Promise<void> {
  const isThere = ({ scene }: View): boolean =>
    [...findCue(scene.lines, option)].some(
      (match) => contains(list, middle(match.box)) && isExact(scene.lines, match, option),
    ) ||
    // One at either end that cannot be read may be under the arrow that scrolls the list.
    optionsIn(scene, option).some(({ box }) =>
      contains(grown(list, -box.height), { x: middle(list).x, y: middle(box).y }),
    );
  for (const direction of ["down", "up"] as const) {
    const search = { point: middle(list), direction, by: 1, within: list, isThere, patienceMs: PATIENCE_MS };
    const { isFound, view } = await scrollUntil(acting, { ...search, cues: [], needs: TREE });
    if (isFound || optionsIn(view.scene, option).length > 0) return;
  }
}

async function confirmChosen({ stage, waitMs }: Acting, widget: Widget, option: TextCue): Promise<void> {
  let value: string | undefined;
  const isChosen = (): boolean => !value || isName(value, option);
  const until = ({ scene }: View): boolean => {
    const isSame = ({ role, name, inView }: Widget): boolean =>
      role === "combobox" && name === widget.name && contains(inView, middle(widget.inView));
    value = scene.tree?.widgets.find(isSame)?.value;
    return isChosen();
  };
  await watch(stage, { cues: [], needs: TREE, ms: waitMs, until });
  if (isChosen()) return;
  const holds = `the ${nameOfWidget(widget)} holds ${shortened(value!)}`;
  throw new Halt("postcondition", `${quoted(option)} was clicked, and ${seconds(waitMs)} later ${holds}.`);
}
