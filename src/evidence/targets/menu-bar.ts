import { contains, middle, onOneRow, sharedWidth, type Box } from "../../base/boxes.js";
import type { Scene } from "../observation.js";
import type { Match } from "../text/match.js";
import { best } from "./ranking.js";

/** In heights of the text. GTK 2 sets its menus 0.8 apart, which is also a space of some fixed-width fonts. */
const LEAST_GAP = 0.6;

/** Of several places, those in a menu bar, if any is. */
export function inMenuBar(scene: Scene, places: Box[]): Box[] {
  return best(places, (place) => Number(!isInMenuBar(scene, place)));
}

/** The match is the whole name of a menu in a bar, though the next may be too close for it to stand alone. */
export function isMenuName(scene: Scene, { box, words }: Match): boolean {
  const row = scene.lines.flatMap((line) => (line.words.includes(words[0]!) ? line.words : []));
  const others = row.filter((word) => !words.includes(word));
  return isInMenuBar(scene, box) && others.every((word) => -sharedWidth(word.box, box) >= LEAST_GAP * box.height);
}

/** A menu bar is the first row of its window, with several labels or at its very top. */
function isInMenuBar({ lines, windows }: Scene, place: Box): boolean {
  const window = windows.findLast((each) => contains(each, middle(place)));
  const inside = lines.filter(({ box }) => window && contains(window, middle(box)));
  const top = inside.filter(({ box }) => onOneRow(box, inside[0]!.box)).flatMap(({ words }) => words);
  const isBar = top.length > 1 || (top.length === 1 && place.y - window!.y < place.height);
  return isBar && onOneRow(place, inside[0]!.box);
}
