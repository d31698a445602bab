import type { Box } from "../../base/boxes.js";
import { quoted } from "../../dsl/parts.js";
import { choosing, exactly, hasKey, pattern, role } from "../../dsl/schema-parts.js";
import type { Choosing, LabelTarget } from "../../dsl/targets.js";
import type { Role } from "../../dsl/widgets.js";
import { isInTitleBar, type Scene } from "../observation.js";
import { findCue, type Match } from "../text/match.js";
import { withNamed } from "./by-name.js";
import { boxAround } from "./fields.js";
import type { TargetKind, Worded } from "./kind.js";
import { isMenuName } from "./menu-bar.js";
import { best, standsAlone } from "./ranking.js";

/** The same words in the same font measure the same to a pixel, which is under a tenth. */
const HEADING_SCALE = 1.15;
const CLICKED: readonly Role[] = ["button", "link", "tab", "checkbox", "radio", "menuitem", "row", "columnheader"];

/** A button, tab or link. */
export const labelTarget: TargetKind<LabelTarget, Worded<"label">> = {
  isMeant: (value) => hasKey(value, "label"),
  schema: exactly({ label: pattern, role: role.optional(), ...choosing }),
  tag: ({ label, ...choice }) => ({ kind: "label", text: label, ...choice }),
  nameOf: ({ text }) => quoted(text),

  find(target, { scene, isMenu }) {
    const matches = [...findCue(scene.lines, target.text)];
    const labels = labelsAmong(scene, matches, target);
    const meant = matches.filter((match) => labels.includes(match.box) || (isMenu && isMenuName(scene, match)));
    const places = meant.map(({ box }) => box);
    return withNamed(scene, target, CLICKED, places);
  },
};

/** The matches that are most like a label of their own. */
export function labelsAmong(scene: Scene, matches: readonly Match[], { near }: Choosing): Box[] {
  const inside = best(matches, ({ box }) => Number(isInTitleBar(scene, box)));
  // With `near`, the nearest is meant, though it be part of a longer text.
  const meant = near === undefined ? best(inside, (match) => companyOf(scene, match)) : inside;
  const boxes = meant.map(({ box }) => box);
  return near === undefined && boxes.length > 1 ? withoutHeadings(scene, boxes) : boxes;
}

/** A form is often headed by the words on its button. Larger text that is in no box is not what is clicked. */
function withoutHeadings(scene: Scene, boxes: Box[]): Box[] {
  const buttons = boxes.filter((box) => boxAround(scene, box));
  const isHeading = (box: Box): boolean =>
    !buttons.includes(box) && buttons.some(({ height }) => box.height >= HEADING_SCALE * height);
  return boxes.filter((box) => !isHeading(box));
}

/** 0 for text that is alone, 1 beside a digit or a letter, as in "0 Entries", and 2 beside a word. */
function companyOf(scene: Scene, match: Match): number {
  if (!standsAlone(scene, match)) return 2;
  // An icon can be read as one character too, so that counts for less.
  return standsAlone(scene, match, undefined, /[\p{L}\p{N}]/u) ? 0 : 1;
}
