import * as z from "zod";
import { quoted } from "../../dsl/parts.js";
import type { Choosing } from "../../dsl/targets.js";
import type { TextCue } from "../../dsl/text.js";
import { TREE } from "../needs.js";
import { hasName } from "../tree/find.js";
import type { TargetKind } from "./kind.js";
import { placesOfWidgets, widgetTarget } from "./widget.js";

export interface Checkable extends Choosing {
  kind: "checkable";
  name: TextCue;
}

/** Whatever can be checked, and has this name. `setChecked` makes one of a target that is only a text. */
export const checkableTarget: TargetKind<Checkable, Checkable> = {
  isMeant: () => false,
  schema: z.never(),
  tag: (written) => written,
  nameOf: ({ name }) => quoted(name),
  needs: () => TREE,

  find({ name }, { scene }) {
    const { tree } = scene;
    const widgets = tree?.widgets.filter((widget) => widget.checked !== undefined && hasName(tree, widget, name));
    return widgets ? placesOfWidgets(scene, tree!, widgets) : [];
  },

  whyNotFound: ({ name }, scene) => widgetTarget.whyNotFound!({ kind: "widget", role: "checkbox", name }, scene),
};
