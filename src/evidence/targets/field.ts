import type { Box } from "../../base/boxes.js";
import { quoted } from "../../dsl/parts.js";
import { choosing, exactly, hasKey, pattern } from "../../dsl/schema-parts.js";
import type { FieldTarget } from "../../dsl/targets.js";
import { isInTitleBar, type Scene } from "../observation.js";
import { findCue, type Match } from "../text/match.js";
import { withNamed } from "./by-name.js";
import { SIGNS, fieldOf, isAnothers } from "./fields.js";
import type { TargetKind, Worded } from "./kind.js";
import { best, standsAlone } from "./ranking.js";

/** An input field, by its label or hint. */
export const fieldTarget: TargetKind<FieldTarget, Worded<"field">> = {
  isMeant: (value) => hasKey(value, "field"),
  schema: exactly({ field: pattern, ...choosing }),
  tag: ({ field, ...choice }) => ({ kind: "field", text: field, ...choice }),
  nameOf: ({ text }) => `The field ${quoted(text)}`,
  find: (target, { scene }) =>
    withNamed(scene, target, ["field", "list"], fieldsOf(scene, [...findCue(scene.lines, target.text)])),
  whyNotThere: ({ text }) => `${quoted(text)} is on the screen, but no field of its own is beside, below or around it.`,
};

function fieldsOf(scene: Scene, matches: readonly Match[]): Box[] {
  const fields = matches.flatMap((match) => {
    const field = isInTitleBar(scene, match.box) ? undefined : fieldOf(scene, match.box);
    return field && !isAnothers(scene, field, match.box)
      ? [{ ...field, isWhole: standsAlone(scene, match, field.sign === "label" ? field.box : undefined) }]
      : [];
  });
  // Part of a label counts only if no label is just that: "Password" is not "Confirm password".
  const hasWholeLabel = matches.some((match) => standsAlone(scene, match) && /:$/.test(match.words.at(-1)!.text));
  const meant = best(
    fields.filter(({ isWhole }) => isWhole || !hasWholeLabel),
    ({ isWhole, sign }) => (isWhole ? 0 : SIGNS.length) + SIGNS.indexOf(sign),
  );
  return [...new Set(meant.map(({ box }) => box))].map(({ x, y, width, height }) => ({ x, y, width, height }));
}
