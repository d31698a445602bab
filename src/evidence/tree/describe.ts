import { plural } from "../../base/text.js";
import { quoted } from "../../dsl/parts.js";
import { STATES, type WidgetName, type WidgetStates } from "../../dsl/widgets.js";
import type { Scene } from "../observation.js";
import { hasName, hasRole, hasStates, nameOfWidget, widgetsNamed } from "./find.js";
import { shownAmong, valueOf, whyHidden } from "./shown.js";
import type { Tree, Widget } from "./tree.js";

const MOST_LISTED = 8;
const LONGEST_QUOTED = 300;

const WORDS = {
  checked: ["not checked", "checked"],
  enabled: ["disabled", "enabled"],
  selected: ["not selected", "selected"],
  focused: ["not focused", "focused"],
  expanded: ["collapsed", "expanded"],
};

/** Such as "checked" or "holding 14", for each state that is given. */
export function wordsFor(states: WidgetStates): string[] {
  const words = STATES.flatMap((name) => (states[name] === undefined ? [] : WORDS[name][Number(states[name])]!));
  const { value } = states;
  return value === undefined ? words : [...words, `holding ${typeof value === "number" ? value : quoted(value)}`];
}

/** A text in quotes. One that is too long is left out and not cut, since half of a secret would not be masked. */
export function shortened(text: string): string {
  return text.length > LONGEST_QUOTED ? `a text of ${text.length} characters` : `"${text.replaceAll("\n", "\\n")}"`;
}

export function listed(texts: readonly string[]): string {
  const more = texts.length > MOST_LISTED ? `, and ${texts.length - MOST_LISTED} more` : "";
  return texts.slice(0, MOST_LISTED).join(", ") + more;
}

/** Sentences that say how a widget that shows differs from these states. */
export function howItDiffers(scene: Scene, tree: Tree, widget: Widget, states: WidgetStates): string {
  const differing = STATES.filter((name) => !hasStates(widget, { [name]: states[name] }));
  const facts = differing.map((name) => {
    const state = widget[name];
    if (state === undefined) return hasStates(widget, { [name]: false }) ? `is ${WORDS[name][0]}` : `cannot be ${name}`;
    return `is ${state === "mixed" ? "partly checked" : WORDS[name][Number(state)]}`;
  });
  const valued = { ...widget, value: valueOf(scene, widget) };
  if (!hasStates(valued, { value: states.value })) facts.push(holding(valued));
  const others = (["focused", "selected"] as const).flatMap((name) => {
    if (!differing.includes(name) || !states[name]) return [];
    const holders = tree.widgets.filter(
      (other) =>
        other[name] &&
        (name === "focused" ? other.role !== "window" : other.role === widget.role && other.parent === widget.parent),
    );
    const shown = shownAmong(scene, tree, holders).slice(name === "focused" ? -1 : 0);
    return shown.length > 0
      ? [` The ${listed(shown.map(nameOfWidget))} ${shown.length > 1 ? "are" : "is"} ${name}.`]
      : [];
  });
  return `The ${nameOfWidget(widget)} ${facts.join(" and ")}.${others.join("")}`;
}

function holding({ isPassword, value }: Widget): string {
  if (isPassword) return "masks its text, which is never read";
  if (value === undefined) return "has no value";
  return value === "" ? "is empty" : `holds ${shortened(value)}`;
}

/** Sentences for a role and name that no widget which shows has. */
export function whyNoneShows(scene: Scene, tree: Tree, wanted: WidgetName): string {
  const { role, name } = wanted;
  const [hidden] = widgetsNamed(tree, wanted)
    .map((widget) => whyHidden(scene, tree, widget))
    .filter(Boolean);
  if (hidden) return `The ${nameOfWidget(wanted)} is in the app's tree, but ${hidden}.`;
  const none = `No ${nameOfWidget(wanted)} shows.`;
  if (name === undefined) return none;
  const namesakes = shownAmong(
    scene,
    tree,
    tree.widgets.filter((widget) => hasName(tree, widget, name)),
  );
  const namesake = namesakes.find((widget) => widget.role !== "text") ?? namesakes[0];
  const peers = shownAmong(
    scene,
    tree,
    tree.widgets.filter((widget) => hasRole(widget, role) && widget.name !== ""),
  );
  const hints = [
    namesake && `There is a ${nameOfWidget(namesake)}.`,
    peers.length > 0 &&
      `The screen has ${plural(peers.length, "other")}: ${listed(peers.map((peer) => shortened(peer.name)))}.`,
  ];
  return [none, ...hints].filter(Boolean).join(" ");
}

/** Such as "once" or "3 times". */
export function times(count: number): string {
  return count === 1 ? "once" : `${count} times`;
}
