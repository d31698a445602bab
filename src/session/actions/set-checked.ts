import * as z from "zod";
import type { Box } from "../../base/boxes.js";
import { seconds } from "../../base/clock.js";
import { Halt } from "../../base/halt.js";
import { TREE } from "../../evidence/needs.js";
import { targetSchema, type TaggedTarget } from "../../evidence/targets/kinds.js";
import { widgetAt } from "../../evidence/targets/widget.js";
import { howItDiffers } from "../../evidence/tree/describe.js";
import { nameOfWidget } from "../../evidence/tree/find.js";
import type { Widget } from "../../evidence/tree/tree.js";
import type { View } from "../../evidence/view.js";
import { locate } from "../locate.js";
import { watch } from "../watch.js";
import { describeTarget } from "./aim.js";
import { clickOn } from "./click.js";
import type { Acting, ActionKind, ActionOf } from "./kind.js";

export const setCheckedAction: ActionKind<ActionOf<"setChecked">> = {
  shape: { target: targetSchema, on: z.boolean("Must be true or false.") },
  isWatched: true,
  needs: () => TREE,
  perform: setChecked,
  isSlight: () => true,
  describe: ({ target, on }) => `${on ? "check" : "uncheck"} ${describeTarget(target)}`,
};

async function setChecked({ target: given, on }: ActionOf<"setChecked">, acting: Acting): Promise<void> {
  const { stage, waitMs } = acting;
  const target: TaggedTarget =
    given.text === undefined ? given : { ...given, kind: "checkable", name: given.text, text: undefined };
  const { point, box, view } = await locate(stage, target, waitMs, { needs: TREE });
  const widget = checkableAt(view!, box!);
  if (!widget) {
    const why = view!.observation.tree?.gap ?? "no widget there can be checked";
    throw new Halt("target-not-found", `The state of ${describeTarget(given)} is not known, since ${why}.`);
  }
  for (const each of stage.listeners) await each.onCheckable?.(point);
  // A box that is partly checked may take two clicks.
  for (let now: Widget | undefined = widget, clicks = 0; now && now.checked !== on; clicks++) {
    const was: Widget["checked"] = now.checked;
    await clickOn(acting, target);
    const until = (each: View): boolean => {
      now = again(each, widget);
      return now ? now.checked !== was : !each.observation.tree?.gap;
    };
    const after = await watch(stage, { cues: [], needs: TREE, ms: waitMs, until });
    if (!now || now.checked === on || (now.checked !== was && clicks === 0)) continue;
    const state = howItDiffers(after.scene, after.observation.tree!, now, { checked: on });
    throw new Halt("postcondition", `The ${nameOfWidget(widget)} was clicked, and ${seconds(waitMs)} later: ${state}`);
  }
}

function checkableAt({ scene }: View, place: Box): Widget | undefined {
  return widgetAt(scene, place, ({ checked }) => checked !== undefined);
}

/** The same widget in a later view. One in a menu has gone, and a list may have put another in its place. */
function again({ observation }: View, widget: Widget): Widget | undefined {
  const distanceOf = ({ box }: Widget): number => Math.hypot(box.x - widget.box.x, box.y - widget.box.y);
  const alike = observation.tree?.widgets.filter(
    ({ role, name, parent }) => role === widget.role && name === widget.name && parent?.name === widget.parent?.name,
  );
  return alike?.sort((a, b) => distanceOf(a) - distanceOf(b))[0];
}
