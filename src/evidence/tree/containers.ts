import { contains, middle, type Box } from "../../base/boxes.js";
import { quoted } from "../../dsl/parts.js";
import type { Container } from "../../dsl/widgets.js";
import type { Needs } from "../needs.js";
import type { AppWindow, Observation } from "../observation.js";
import { isInText } from "../text/match.js";
import { isName, nameOfWidget, needsOfWidget, widgetsNamed } from "./find.js";
import { isOnWidget, whyOutOfSight } from "./shown.js";

/** Where a container is: whether a place on the screen is inside it, or else a clause that says why it is nowhere. */
export type Inside = ((place: Box) => boolean) | string;

export function insideOf(observation: Observation, container: Container | undefined): Inside {
  if (!container) return () => true;
  const { windows, tree } = observation;
  const windowAt = (place: Box): AppWindow | undefined => windows.findLast((window) => contains(window, middle(place)));
  const titled = windows.filter(({ title = "" }) => {
    if ("window" in container) return isInText(title, container.window);
    // A dialog is known by its title too, so that an app with no tree has dialogs.
    return (
      ["dialog", "window"].includes(container.role) && container.name !== undefined && isName(title, container.name)
    );
  });
  if (titled.length > 0) return (place) => titled.includes(windowAt(place)!);
  if ("window" in container) return `no window has ${quoted(container.window)} in its title`;

  const widgets = tree ? widgetsNamed(tree, container).filter((widget) => !whyOutOfSight(observation, widget)) : [];
  if (widgets.length === 0) return tree?.gap ?? `no ${nameOfWidget(container)} shows`;
  return (place) => widgets.some((widget) => isOnWidget(observation, place, widget));
}

export function needsOfContainer(container: Container | undefined): Needs | undefined {
  return container && "role" in container ? needsOfWidget(container) : undefined;
}

/** Such as ` in the dialog "Settings"`, or nothing. */
export function inContainer(container: Container | undefined): string {
  if (!container) return "";
  return ` in the ${"window" in container ? `window ${quoted(container.window)}` : nameOfWidget(container)}`;
}
