import type { Screen } from "../atlas.js";
import type { Coverage } from "../coverage.js";
import { FIRST_AREA, areaOf, type Flow } from "../flows.js";
import { IN_FILE_CHOOSER } from "../safety.js";

export interface ControlEntry {
  role: string;
  name: string;
  /** The explorer has used it. */
  tried: boolean;
  /** Why it left it alone. */
  heldBack?: string;
  /** An existing journey names it as a target. */
  touched: boolean;
}

/** One part of the product, as `areas.json` has it. */
export interface Area {
  name: string;
  screens: { name: string; kind: Screen["shape"]["kind"]; titles: string[]; picture?: string }[];
  flows: string[];
  controls: ControlEntry[];
}

export function pictureOf({ number, shape }: Screen): string | undefined {
  return shape.kind === "menu" && number > 1 ? undefined : `screens/screen-${number}.png`;
}

export function nameOfScreen({ shape, path }: Screen): string {
  const { kind, title, heading, tabs } = shape;
  const opener = path.at(-1)?.move.control?.name ?? "";
  if (kind === "menu") return `${opener} menu`.trim();
  const name = path.length === 0 || kind === "dialog" ? title : heading;
  return [name || (tabs.length === 0 && opener), ...tabs].filter(Boolean).join(": ") || FIRST_AREA;
}

/** Each control is in the area that it was first seen in. Rows are the app's data, and are left out. */
export function areasOf(screens: readonly Screen[], flows: readonly Flow[], coverage: Coverage): Area[] {
  const areas = new Map<string, Area>();
  const areaNamed = (name: string): Area =>
    areas.get(name) ?? areas.set(name, { name, screens: [], flows: [], controls: [] }).get(name)!;
  const entries = new Map<string, ControlEntry>();
  for (const screen of screens) {
    const area = areaNamed(areaOf(screen.path));
    const screenName = nameOfScreen(screen);
    area.screens.push({
      name: screenName,
      kind: screen.shape.kind,
      titles: [...screen.titles],
      picture: pictureOf(screen),
    });
    // File > Open and Project > Open are two commands.
    const menu = screen.shape.kind === "menu" ? screenName : "";
    for (const [key, { role, name, isItem, heldBack, isTried = false }] of screen.controls) {
      if ((isItem || role === "text") && (!heldBack || heldBack === IN_FILE_CHOOSER)) continue;
      const id = `${menu} ${key} ${heldBack}`;
      if (!entries.has(id)) {
        entries.set(id, { role, name, tried: false, heldBack, touched: name !== "" && coverage.isTouched(name) });
        area.controls.push(entries.get(id)!);
      }
      entries.get(id)!.tried ||= isTried;
    }
  }
  for (const { area, name, status } of flows) if (status !== "failed") areaNamed(area).flows.push(name);
  return [...areas.values()];
}
