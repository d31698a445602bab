import * as z from "zod";
import { onOneRow, sharedHeight, union } from "../../base/boxes.js";
import type { RowCue } from "../../dsl/cues.js";
import { quoted } from "../../dsl/parts.js";
import { container, count, exactly, hasKey, pattern } from "../../dsl/schema-parts.js";
import { findCue } from "../text/match.js";
import { rowAround, rowText } from "../text/structure.js";
import { inContainer, insideOf, needsOfContainer } from "../tree/containers.js";
import { listed, shortened, times } from "../tree/describe.js";
import type { Answer } from "../types.js";
import { counted, outsideTitles, queryForMore } from "./counting.js";
import { unseen, type CueKind, type CueQuery } from "./kind.js";

export interface TaggedRow extends RowCue {
  kind: "row";
}

/** Some texts on one row, from left to right. */
export const rowCue: CueKind<RowCue, TaggedRow> = {
  isMeant: (value) => hasKey(value, "row"),
  schema: exactly({
    row: z.array(pattern, 'Must be a list of texts, such as ["Blue mug", "8.50"].').min(2, "Needs two texts or more."),
    count,
    in: container.optional(),
  }),
  mayBeUnwanted: true,
  tag: (written) => ({ kind: "row", ...written }),
  describe: (cue) => `the ${nameOf(cue)}${cue.count ? `, ${times(cue.count)}` : ""}`,
  textsOf: ({ row }) => row,
  needs: (cue) => needsOfContainer(cue.in),

  // Each text is asked about in turn, so that whichever one was misread is read again.
  queriesOf(cue, observation) {
    const inside = insideOf(observation, cue.in);
    if (typeof inside === "string") return [];
    const queries = cue.row.map((text, at): CueQuery => {
      const accepts: CueQuery["accepts"] = (match, lines) =>
        rowAround(lines, cue.row, at, match)?.every(inside) ?? false;
      return outsideTitles({ text, accepts }, observation);
    });
    return cue.count ? [...queries, ...queries.map(queryForMore)] : queries;
  },

  evaluate(cue, { scene, answers, isWanted }) {
    const { lines } = scene;
    const inside = insideOf(scene, cue.in);
    if (typeof inside === "string") return unseen({ unknown: inside });
    const each = answers.slice(0, cue.row.length);
    if (!isWanted)
      return each.find(({ seen }) => seen) ?? unseen({ isUnknown: each.some(({ isUnknown }) => isUnknown) });
    if (each.every(({ seen }) => seen)) {
      const found = joined(each);
      return cue.count ? counted(`The ${nameOf(cue)}`, cue.count, found, answers.slice(cue.row.length)) : found;
    }
    const matches = cue.row.map((text) => [...findCue(lines, text)].filter(({ box }) => inside(box)));
    const at = matches.findIndex((some) => some.length > 0);
    const rows = [...new Set(matches[at]?.map((match) => shortened(rowText(lines, match))))];
    const real =
      at < 0 ? "None of its texts is on the screen." : `The row of ${quoted(cue.row[at]!)} reads ${listed(rows)}.`;
    return unseen({ actual: `There is no ${nameOf(cue)}. ${real}` });
  },
};

function nameOf(cue: RowCue): string {
  return `row ${cue.row.map(quoted).join(", ")}${inContainer(cue.in)}`;
}

/** One place for each row, which a text that is twice in it does not make two. */
function joined(answers: readonly Answer[]): Answer {
  const places = answers.flatMap((answer) => answer.places ?? []);
  const fewest = answers.reduce((a, b) => (b.places!.length < a.places!.length ? b : a)).places!;
  const rows = fewest
    .filter((place, at) => !fewest.slice(0, at).some((other) => onOneRow(other, place)))
    .map((place) => places.filter((other) => sharedHeight(other, place) > 0));
  const boxes = rows.map((row) => row.reduce(union));
  return {
    seen: true,
    box: boxes[0]!,
    places: boxes.map((box, at) => ({ ...box, matched: rows[at]!.map(({ matched }) => matched).join() })),
  };
}
