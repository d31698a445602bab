import { goTo, press, type Action } from "../dsl/actions.js";
import type { Untried } from "./atlas.js";
import { canBeMade, type Move } from "./moves.js";
import { closesScreen } from "./safety.js";
import { isSameShape, type Shape } from "./sight/shape.js";
import type { Sight } from "./sight/sight.js";

/** In moves: what it costs to back out of a screen, on average. */
const BACK_OUT = 1.5;

/** The moves that lead from a screen to an untried one, and that one last. Nothing if its path does not pass here. */
export function routeFrom(here: Shape, { move, screen, path }: Untried): Move[] | undefined {
  const steps = [...path, { move, from: screen.shape }];
  const startsHere = ({ move, from }: (typeof steps)[number]): boolean => {
    const isEverywhere = move.kind === "click" && move.control.isChrome && from.kind === here.kind;
    return canBeMade(move, here) && (isEverywhere || isSameShape(from, here));
  };
  const at = steps.findLastIndex(startsHere);
  return at < 0 ? undefined : steps.slice(at).map((step) => step.move);
}

/** About how many moves it takes to get to an untried one. */
export function distanceFrom(here: Shape, untried: Untried): number {
  return routeFrom(here, untried)?.length ?? BACK_OUT + untried.path.length + 1;
}

/** The ways to leave a screen, the cheapest first. `url` is a web app's first page. */
export function waysOut({ layer, controls, page }: Sight, url?: string): Move[] {
  const leave = (words: string, action: Action): Move => ({
    key: words,
    rank: 0,
    kind: "leave",
    actions: [action],
    words,
  });
  const closers = controls.filter((control) => control.enabled && !control.isItem && closesScreen(control));
  const isWindowOver = layer.kind === "dialog" && page.windows.length > 1 && !url;
  // In the main window, Close may close the app.
  const closer = closers.find(({ name }) =>
    layer.kind === "window" ? !/^close$/i.test(name) : layer.kind === "dialog",
  );
  return [
    ...(closer ? [{ key: `click ${closer.key}`, rank: 0, kind: "click" as const, control: closer }] : []),
    ...(layer.kind === "window" ? [] : [leave("Press Escape", press("Escape"))]),
    ...(isWindowOver ? [leave("Close the window", press("alt+F4"))] : []),
    ...(url && layer.kind !== "menu" && page.windows.length === 1 ? [leave("Go to the first page", goTo(url))] : []),
  ];
}
