import type { Box } from "../../base/boxes.js";
import { quoted } from "../../dsl/parts.js";
import { choosing, exactly, hasKey, pattern, role } from "../../dsl/schema-parts.js";
import type { MenuItemTarget } from "../../dsl/targets.js";
import type { TextCue } from "../../dsl/text.js";
import type { Scene } from "../observation.js";
import { findCue, type Match } from "../text/match.js";
import { withNamed } from "./by-name.js";
import type { TargetKind, Worded } from "./kind.js";
import { labelsAmong } from "./label.js";
import { widgetAt } from "./widget.js";

/** A label in a menu that the action before has opened. */
export const menuItemTarget: TargetKind<MenuItemTarget, Worded<"menuItem">> = {
  isMeant: (value) => hasKey(value, "menuItem"),
  schema: exactly({ menuItem: pattern, role: role.optional(), ...choosing }),
  tag: ({ menuItem, ...choice }) => ({ kind: "menuItem", text: menuItem, ...choice }),
  nameOf: ({ text }) => quoted(text),

  find(target, { scene, earlier }) {
    const matches = [...findCue(scene.lines, target.text)];
    const read = labelsAmong(scene, earlier ? matches.filter(isNewSince(earlier, target.text)) : matches, target);
    const isInBar = (place: Box): boolean => widgetAt(scene, place, "menuitem")?.parent?.role === "menubar";
    return withNamed(scene, target, ["menuitem"], read).filter((place) => !isInBar(place));
  },

  whyNotThere: ({ text }) => `${quoted(text)} is on the screen, but not in a menu that has just opened.`,
};

function isNewSince(earlier: Scene, text: TextCue): (match: Match) => boolean {
  const old = [...findCue(earlier.lines, text)];
  return ({ box }) => !old.some((each) => Math.hypot(each.box.x - box.x, each.box.y - box.y) <= 2);
}
