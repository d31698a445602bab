import { contains, grown, middle } from "../base/boxes.js";
import type { FieldTarget, LabelTarget, WidgetTarget } from "../dsl/targets.js";
import { placesOf, tagTarget } from "../evidence/targets/kinds.js";
import type { Control } from "./sight/control.js";
import type { Sight } from "./sight/sight.js";

type Named = WidgetTarget | LabelTarget | FieldTarget;

/** The target that a run would find at a control. Nothing if there is none. */
export function targetOf(control: Control, { view }: Sight): Named | undefined {
  const target = namedTarget(control);
  const places = placesOf(view.scene, tagTarget(target));
  const at = places.findIndex((place) => contains(grown(control.box, 2), middle(place)));
  if (at < 0) return undefined;
  return places.length === 1 ? target : { ...target, nth: at + 1 };
}

function namedTarget({ role, name, isRead }: Control): Named {
  if (!isRead) return { role, name: name || undefined };
  return role === "textbox" ? { field: name } : { label: name };
}
