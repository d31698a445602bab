import { contains, middle } from "../../base/boxes.js";
import { seconds } from "../../base/clock.js";
import { Halt } from "../../base/halt.js";
import { quoted } from "../../dsl/parts.js";
import { pattern } from "../../dsl/schema-parts.js";
import type { Point } from "../../dsl/targets.js";
import type { TextCue } from "../../dsl/text.js";
import { TREE } from "../../evidence/needs.js";
import { tagTarget, targetSchema, type TaggedTarget } from "../../evidence/targets/kinds.js";
import { widgetAt } from "../../evidence/targets/widget.js";
import { isInText } from "../../evidence/text/match.js";
import { shortened } from "../../evidence/tree/describe.js";
import { LISTS, hasRole, isName, nameOfWidget, widgetsNamed } from "../../evidence/tree/find.js";
import { shownAmong } from "../../evidence/tree/shown.js";
import type { Widget } from "../../evidence/tree/tree.js";
import type { View } from "../../evidence/view.js";
import { locate } from "../locate.js";
import { watch } from "../watch.js";
import { describeTarget } from "./aim.js";
import { clickOn } from "./click.js";
import type { Acting, ActionKind, ActionOf } from "./kind.js";
import { scrollUntil } from "./scroll.js";

export const selectAction: ActionKind<ActionOf<"select">> = {
  shape: { target: targetSchema, option: pattern },
  needs: () => TREE,
  perform: select,
  isSlight: () => true,
  describe: ({ target, option }) => `select ${quoted(option)} in ${describeTarget(target)}`,
};

async function select({ target: given, option }: ActionOf<"select">, acting: Acting): Promise<void> {
  const { stage, waitMs } = acting;
  const target: TaggedTarget = given.kind === "text" ? { ...given, kind: "field", role: "combobox" } : given;
  const { box, view } = await locate(stage, target, waitMs, { needs: TREE, mustBeEnabled: true });
  const widget = widgetAt(view!.scene, box!, (each) => each.role === "combobox" || LISTS.includes(each.role));
  if (widget && widget.role !== "combobox") {
    const item = tagTarget({ role: "option", name: option, in: { role: widget.role, name: widget.name || undefined } });
    await bringIntoView(acting, middle(widget.inView), (each) => hasOption(each, option));
    return clickOn(acting, item);
  }

  await clickOn(acting, target);
  const isListed = (each: View): boolean => hasOption(each, option) || isInPopup(each, view!, option);
  const hasOpened = (each: View): boolean => isListed(each) || each.observation.surfaces?.length !== view!.observation.surfaces?.length;
  const { surfaces = [] } = (await watch(stage, { cues: [], needs: TREE, ms: waitMs, until: hasOpened })).observation;
  if (surfaces.length > Number(view!.observation.surfaces?.length)) await bringIntoView(acting, middle(surfaces.at(-1)!), isListed);
  const { lastView } = stage;
  const item = hasOption(lastView!, option) ? { role: "option" as const, name: option } : { menuItem: option };
  await clickOn(acting, tagTarget(item), { earlier: withoutCovered(view!, lastView!) });
  if (widget) await confirmChosen(acting, widget, option);
}

function hasOption({ scene }: View, name: TextCue): boolean {
  return scene.tree !== undefined && shownAmong(scene, scene.tree, widgetsNamed(scene.tree, { role: "option", name })).length > 0;
}

function isInPopup({ reading }: View, before: View, option: TextCue): boolean {
  const first = before.observation.surfaces?.length ?? Infinity;
  return reading.lines.some(({ window = -1, text }) => window >= first && isInText(text, option));
}

/** A list may open with its choice right over the place where the combobox showed it. */
function withoutCovered(before: View, now: View): View["scene"] {
  const popups = now.observation.surfaces?.slice(before.observation.surfaces?.length) ?? [];
  return { ...before.scene, lines: before.scene.lines.filter(({ box }) => !popups.some((popup) => contains(popup, middle(box)))) };
}

async function bringIntoView(acting: Acting, point: Point, isThere: (view: View) => boolean): Promise<void> {
  for (const direction of ["down", "up"] as const) {
    const { isFound } = await scrollUntil(acting, { point, direction, by: 2, needs: TREE, cues: [], isThere, patienceMs: 300 });
    if (isFound) return;
  }
}

async function confirmChosen({ stage, waitMs }: Acting, widget: Widget, option: TextCue): Promise<void> {
  let now: Widget | undefined;
  const isChosen = (): boolean => !now?.value || isName(now.value, option) || isInText(now.value, option);
  const until = ({ scene }: View): boolean => {
    now = scene.tree?.widgets.find((each) => hasRole(each, "combobox") && contains(each.inView, middle(widget.inView)));
    return isChosen();
  };
  await watch(stage, { cues: [], needs: TREE, ms: waitMs, until });
  if (isChosen()) return;
  throw new Halt("postcondition", `${quoted(option)} was clicked, and ${seconds(waitMs)} later the ${nameOfWidget(widget)} holds ${shortened(now!.value!)}.`);
}
