import { cuesFor, landmarks, type Change } from "../author/cues.js";
import { holdsOn, pageOf, textsOf } from "../author/page.js";
import { targetAt } from "../author/targets.js";
import { contains, grown } from "../base/boxes.js";
import { absent, type Cue, type WidgetCue } from "../dsl/cues.js";
import type { Point } from "../dsl/targets.js";
import { widgetAt } from "../evidence/targets/widget.js";
import { wordsFor } from "../evidence/tree/describe.js";
import { whyOutOfSight } from "../evidence/tree/shown.js";
import type { Widget } from "../evidence/tree/tree.js";
import type { View } from "../evidence/view.js";
import { sourceOf } from "./formats/literal.js";
import type { Pointed } from "./protocol.js";

/** A pointer this near to a text is on it. */
const REACH_PIXELS = 4;
const CONTAINERS = ["window", "dialog", "document", "group", "text"];
const FIELDS = ["textbox", "searchbox", "spinbutton", "combobox"];

/** What cuestep sees at a point, and the cue for that. */
export function pointedAt(view: View, point: Point): { pointed: Pointed; cue?: Cue } {
  const page = pageOf(view);
  const text = textsOf(page).find(({ box }) => contains(grown(box, REACH_PIXELS), point));
  const widget = widgetAt(view.scene, { ...point, width: 1, height: 1 }, ({ role }) => !CONTAINERS.includes(role));
  const told = widget?.name ? cueOf(widget) : undefined;
  const cue = told && (!text || Object.keys(told).length > 2) ? told : text?.text;
  const pointed = {
    box: cue === told ? widget?.inView : text?.box,
    text: text?.text,
    widget: widget && describe(widget),
    target: sourceOf(targetAt(view.scene, page, point)),
    cue: cue === undefined ? undefined : sourceOf(cue),
  };
  return { pointed, cue };
}

/** The cues that some actions made true, the best first. With no `before`, those for the screen as it is. */
export function suggestedCues(view: View, before: View | undefined, history: Pick<Change, "earlier" | "typed">): Cue[] {
  const after = pageOf(view);
  if (!before) return landmarks(after);
  const old = pageOf(before);
  const widgets = changedWidgets(before, view);
  const gone = landmarks(old, after).filter((text) => !holdsOn(after, text));
  const { title } = view.observation;
  return [
    ...widgets.filter(({ value }) => value === undefined),
    ...cuesFor({ before: old, after, ...history }),
    ...gone.slice(0, 1).map((text) => absent(text)),
    ...landmarks(after, old).filter((text) => !holdsOn(old, text)),
    ...widgets.filter(({ value }) => value !== undefined),
    ...(title && title !== before.observation.title ? [{ title }] : []),
  ];
}

function changedWidgets(before: View, after: View): WidgetCue[] {
  const cuesIn = ({ scene }: View): WidgetCue[] =>
    (scene.tree?.widgets ?? [])
      .filter((widget) => widget.name !== "" && !CONTAINERS.includes(widget.role) && !whyOutOfSight(scene, widget))
      .map(cueOf);
  const old = cuesIn(before);
  return cuesIn(after).flatMap((cue) => {
    const same = old.filter(({ role, name }) => role === cue.role && name === cue.name);
    if (same.length !== 1 || sourceOf(same[0]) === sourceOf(cue)) return [];
    if (Object.keys(cue).length > 2) return [cue];
    return same[0]!.enabled === false ? [{ ...cue, enabled: true }] : [];
  });
}

/** With the state that says most about it. */
function cueOf({ role, name, enabled, checked, selected, expanded, value }: Widget): WidgetCue {
  if (!enabled) return { role, name, enabled };
  if (typeof checked === "boolean") return { role, name, checked };
  if (FIELDS.includes(role) && value) return { role, name, value };
  if (role === "tab" && selected) return { role, name, selected };
  return role === "treeitem" && expanded !== undefined ? { role, name, expanded } : { role, name };
}

function describe({ role, name, enabled, checked, selected, expanded, focused, value }: Widget): string {
  const states = wordsFor({
    ...{ expanded, value: FIELDS.includes(role) ? value : undefined, selected: selected || undefined },
    ...{ enabled: enabled ? undefined : false, focused: focused || undefined },
    checked: checked === "mixed" ? undefined : checked,
  });
  return [`${role}${name && ` ${JSON.stringify(name)}`}`, ...(checked === "mixed" ? ["mixed"] : []), ...states].join(
    ", ",
  );
}
