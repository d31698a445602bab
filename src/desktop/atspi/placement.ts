import { contains, middle, type Box } from "../../base/boxes.js";
import type { AppWindow, Observation } from "../../evidence/observation.js";

/** A toolkit may leave a border or a shadow out of a window's size. */
const SLACK_PIXELS = 3;
const SCALES = [1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4];

/** Turns the boxes that a toolkit gives for one window into the screen's. */
export interface Placement {
  scale: number;
  x: number;
  y: number;
}

/** A top-level node, as its toolkit tells of it. */
export interface TopLevel {
  name: string;
  extents: Box;
  /** Qt may be scaled by the display's dots per inch, which can be any number. */
  hasAnyScale?: boolean;
}

export function placed({ x, y, width, height }: Box, { scale, ...shift }: Placement): Box {
  const [left, top, across, down] = [x, y, width, height].map((length) => Math.round(length * scale));
  return { x: left! + shift.x, y: top! + shift.y, width: across!, height: down! };
}

export function unplaced(point: { x: number; y: number }, { scale, x, y }: Placement): { x: number; y: number } {
  return { x: Math.round((point.x - x) / scale), y: Math.round((point.y - y) / scale) };
}

/** The index of the surface that a window is on. */
export function surfaceOf({ surfaces = [], windows }: Observation, window: AppWindow): number {
  const holds = (surface: Box): boolean =>
    contains(surface, window) && contains(surface, { x: window.x + window.width - 1, y: window.y + window.height - 1 });
  const slackOf = ({ width, height }: Box): number => width * height - window.width * window.height;
  const least = Math.min(...surfaces.filter(holds).map(slackOf));
  const fitting = [...surfaces.keys()].filter((at) => holds(surfaces[at]!) && slackOf(surfaces[at]!) === least);
  // Two windows of one size can be in one place.
  const twins = windows.filter((other) =>
    (["x", "y", "width", "height"] as const).every((side) => other[side] === window[side]),
  );
  return fitting[twins.indexOf(window)] ?? fitting[0] ?? -1;
}

/** For each top-level node, the window that it is: by title and size, then by either. A menu is none. */
export function windowsOf(tops: readonly TopLevel[], observation: Observation): (AppWindow | undefined)[] {
  const pairs = tops.flatMap((top, at) =>
    observation.windows.map((window) => {
      const fit = fitOf(top, window, observation);
      const isNamed = top.name !== "" && window.title === top.name;
      const isUnmoved = fit !== undefined && Math.hypot(fit.x, fit.y) <= SLACK_PIXELS;
      const isNamedInPart = top.name !== "" && Boolean(window.title) && top.name.includes(window.title!);
      return {
        at,
        window,
        merit: 4 * Number(isNamed) + 3 * Number(Boolean(fit)) + Number(isUnmoved) + Number(isNamedInPart),
      };
    }),
  );
  const windows: (AppWindow | undefined)[] = tops.map(() => undefined);
  for (const { at, window, merit } of pairs.sort((a, b) => b.merit - a.merit)) {
    if (merit > 0 && !windows[at] && !windows.includes(window)) windows[at] = window;
  }
  return windows;
}

/** Where a window's nodes are. Toolkits differ in whether they count its frame, the screen's corner and its scale. */
export function placementOf(top: TopLevel, window: AppWindow, observation: Observation): Placement {
  const { extents } = top;
  if (extents.width <= 0) return { scale: 1, x: 0, y: 0 };
  if (window.measuredFrom) return fitOf(top, window, observation) ?? window.measuredFrom;
  const scale = SCALES.findLast(
    (each) => each * extents.width <= window.width && each * extents.height <= window.height,
  );
  return fitOf(top, window, observation) ?? centred(extents, window, scale ?? 1);
}

function fitOf({ extents, hasAnyScale }: TopLevel, window: AppWindow, observation: Observation): Placement | undefined {
  const frame = observation.surfaces?.[surfaceOf(observation, window)] ?? window;
  const usual = fitTo(window, extents) ?? fitTo(frame, extents);
  const scale = window.width / extents.width;
  const isOwnScale = hasAnyScale && scale > 0.5 && scale < SCALES.at(-1)! && isOfSize(window, extents, scale);
  return usual ?? (isOwnScale ? centred(extents, window, scale) : undefined);
}

/** Puts some extents on a box that is of their size at some scale. */
export function fitTo(box: Box, extents: Box): Placement | undefined {
  const scale = SCALES.find((each) => isOfSize(box, extents, each));
  return scale === undefined ? undefined : centred(extents, box, scale);
}

export function isOfSize(box: Box, extents: Box, scale: number): boolean {
  return (["width", "height"] as const).every(
    (side) => Math.abs(box[side] - scale * extents[side]) <= SLACK_PIXELS * scale,
  );
}

export function centred(extents: Box, box: Box, scale: number): Placement {
  const from = middle(placed(extents, { scale, x: 0, y: 0 }));
  const to = middle(box);
  return { scale, x: to.x - from.x, y: to.y - from.y };
}
