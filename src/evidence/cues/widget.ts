import * as z from "zod";
import type { WidgetCue } from "../../dsl/cues.js";
import { container, count, exactly, hasKey, text, widgetName } from "../../dsl/schema-parts.js";
import { STATES } from "../../dsl/widgets.js";
import { joinNeeds } from "../needs.js";
import type { Scene } from "../observation.js";
import { inContainer, insideOf, needsOfContainer } from "../tree/containers.js";
import { howItDiffers, times, whyNoneShows, wordsFor } from "../tree/describe.js";
import { hasStates, isName, nameOfWidget, needsOfWidget, widgetsNamed } from "../tree/find.js";
import { shownAmong, valueOf } from "../tree/shown.js";
import { unseen, type CueKind, type CueResult } from "./kind.js";

export interface TaggedWidget extends WidgetCue {
  kind: "widget";
}

const MOST_TOLD = 3;
const DIALOGS = ["dialog", "alertdialog", "window"];
const BEHIND_DIALOG =
  'a modal dialog keeps the rest of the page out of its tree. For the dialog alone, add in: { role: "dialog" }';

/** A widget of the app's tree that shows, and is in these states. */
export const widgetCue: CueKind<WidgetCue, TaggedWidget> = {
  isMeant: (value) => hasKey(value, "role"),
  schema: exactly({
    ...widgetName,
    ...Object.fromEntries(STATES.map((state) => [state, z.boolean().optional()])),
    value: z.union([text, z.number(), z.instanceof(RegExp)], "Must be a string, a number or a RegExp.").optional(),
    count,
    in: container.optional(),
  }),
  mayBeUnwanted: true,
  tag: (written) => ({ kind: "widget", ...written }),
  describe(cue) {
    const states = [...wordsFor(cue), ...(cue.count ? [times(cue.count)] : [])];
    return `the ${nameOfWidget(cue)}${inContainer(cue.in)}${states.length > 0 ? ` (${states.join(", ")})` : ""}`;
  },
  needs({ role, name, count, in: container }, isWanted) {
    // An absence or a count is a claim about every widget.
    const sought = isWanted && !count ? [{ role, name }] : undefined;
    const { cells } = needsOfWidget({ role, name }).tree!;
    return joinNeeds([{ tree: { cells, sought } }, needsOfContainer(container)]);
  },

  evaluate(cue, { scene, isWanted }) {
    const { tree } = scene;
    if (!tree) return unseen({ unknown: "the app's tree was not read" });
    const inside = insideOf(scene, cue.in);
    if (typeof inside === "string") return unseen({ unknown: inside });
    const shown = shownAmong(scene, tree, widgetsNamed(tree, cue)).filter(({ inView }) => inside(inView));
    const fitting = shown.filter((widget) => hasStates({ ...widget, value: valueOf(scene, widget) }, cue));
    const places = fitting.map(({ inView, name }) => ({ ...inView, matched: name }));
    const found = { seen: true, box: fitting[0]?.inView ?? null, places };
    if (fitting.length > 0 && !cue.count) return found;
    const gap = tree.gap ?? (tree.isOnlyDialog && !cue.in && !DIALOGS.includes(cue.role) ? BEHIND_DIALOG : undefined);
    if (fitting.length === cue.count) return gap ? unseen({ unknown: gap }) : found;
    if (fitting.length > 0)
      return unseen({ actual: `The ${nameOfWidget(cue)} shows ${times(fitting.length)}, not ${times(cue.count!)}.` });
    if (!isWanted) return hiddenDialog(scene, cue) ?? unseen({ unknown: gap ?? whyUnread(cue, shown) });
    if (shown.length === 0 && tree.gap) return unseen({ unknown: tree.gap });
    const facts = shown.slice(0, MOST_TOLD).map((widget) => howItDiffers(scene, tree, widget, cue));
    const isElsewhere = shown.length === 0 && shownAmong(scene, tree, widgetsNamed(tree, cue)).length > 0;
    const none = isElsewhere
      ? `The ${nameOfWidget(cue)} shows, but not${inContainer(cue.in)}.`
      : whyNoneShows(scene, tree, cue);
    return unseen({ actual: shown.length > 0 ? [...new Set(facts)].join(" ") : none });
  },
};

/** A dialog that is open has not closed, though it be covered or off the screen. */
function hiddenDialog({ hiddenTitles }: Scene, { role, name, ...cue }: TaggedWidget): CueResult | undefined {
  if (!DIALOGS.includes(role) || name === undefined || wordsFor(cue).length > 0) return undefined;
  const hiddenWindow = hiddenTitles?.find((title) => isName(title, name));
  return hiddenWindow === undefined ? undefined : { seen: true, box: null, hiddenWindow };
}

function whyUnread({ value }: TaggedWidget, shown: readonly { isPassword?: boolean }[]): string | undefined {
  return value !== undefined && shown.some(({ isPassword }) => isPassword) ? "the field masks its text" : undefined;
}
