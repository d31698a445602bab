import * as z from "zod";
import { contains, middle } from "../../base/boxes.js";
import type { PlacedCue } from "../../dsl/cues.js";
import { quoted } from "../../dsl/parts.js";
import { container, count, exactly, hasKey, pattern, region } from "../../dsl/schema-parts.js";
import { onScreen } from "../observation.js";
import { findCue } from "../text/match.js";
import { isExact, isNear, rowText } from "../text/structure.js";
import { inContainer, insideOf, needsOfContainer } from "../tree/containers.js";
import { listed, shortened, times } from "../tree/describe.js";
import type { Line } from "../types.js";
import { counted, outsideTitles, queryForMore } from "./counting.js";
import { unseen, type CueKind, type CueQuery } from "./kind.js";

export interface TaggedPlacedText extends PlacedCue {
  kind: "placedText";
}

/** Text that is whole, beside another, inside something, or there a number of times. */
export const placedTextCue: CueKind<PlacedCue, TaggedPlacedText> = {
  isMeant: (value) => hasKey(value, "exact", "near", "in", "count"),
  schema: exactly({
    text: pattern,
    exact: z.boolean().optional(),
    near: pattern.optional(),
    in: container.optional(),
    count,
    region: region.optional(),
  }),
  mayBeUnwanted: true,
  tag: (written) => ({ kind: "placedText", ...written }),
  describe: (cue) => `${nameOf(cue)}${cue.count ? `, ${times(cue.count)}` : ""}`,
  textsOf: ({ text, near }) => (near === undefined ? [text] : [text, near]),
  needs: (cue) => needsOfContainer(cue.in),

  queriesOf(cue, observation) {
    const { text, exact, near } = cue;
    const inside = insideOf(observation, cue.in);
    if (typeof inside === "string") return [];
    const query: CueQuery = {
      text,
      region: cue.region && onScreen(cue.region, observation),
      accepts: (match, lines) =>
        inside(match.box) &&
        (!exact || isExact(lines, match, text)) &&
        (near === undefined || isNear(lines, match, near)),
    };
    const main = cue.count ? outsideTitles(query, observation) : query;
    return [
      main,
      ...(cue.count ? [queryForMore(main)] : []),
      ...(near === undefined ? [] : [{ text: near, want: true }]),
    ];
  },

  evaluate(cue, { scene, answers, isWanted }) {
    const inside = insideOf(scene, cue.in);
    if (typeof inside === "string") return unseen({ unknown: inside });
    const [answer, more] = answers;
    if (answer!.seen) return cue.count ? counted(nameOf(cue), cue.count, answer!, [more!]) : answer!;
    const lacksAnchor = cue.near !== undefined && !answers.at(-1)!.seen;
    // An anchor that was misread would otherwise make any text absent from beside it.
    if (lacksAnchor) return unseen({ unknown: `${quoted(cue.near!)} is not on the screen` });
    return isWanted ? { ...answer!, actual: whereItIs(cue, scene.lines) } : answer!;
  },
};

function nameOf({ text, exact, near, region: area, in: within }: PlacedCue): string {
  const beside = near === undefined ? "" : ` near ${quoted(near)}`;
  return `${exact ? "exactly " : ""}${quoted(text)}${beside}${inContainer(within)}${area ? " in its region" : ""}`;
}

function whereItIs(cue: PlacedCue, lines: readonly Line[]): string {
  const { text, near } = cue;
  const matches = [...findCue(lines, text)];
  const rows = near === undefined ? [] : [...findCue(lines, near)].map((match) => shortened(rowText(lines, match)));
  const beside = rows.length > 0 ? ` The row of ${quoted(near!)} reads ${listed(rows)}.` : "";
  if (matches.length === 0) return `${quoted(text)} is not on the screen.${beside}`;
  const holders = matches.flatMap(
    (match) => lines.find(({ box }) => contains(box, middle(match.words[0]!.box)))?.text ?? [],
  );
  return `The screen does not show ${nameOf(cue)}.${beside || ` It has ${listed([...new Set(holders)].map(shortened))}.`}`;
}
