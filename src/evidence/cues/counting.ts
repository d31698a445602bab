import { sharedArea, type Box } from "../../base/boxes.js";
import { isInTitleBar, type Observation } from "../observation.js";
import { findCue } from "../text/match.js";
import { times } from "../tree/describe.js";
import type { Answer, Line } from "../types.js";
import { unseen, type CueQuery, type CueResult } from "./kind.js";

/** What is counted is in the windows. A title that repeats a text is not one more of it. */
export function outsideTitles(query: CueQuery, observation: Observation): CueQuery {
  return { ...query, accepts: (match, lines) => !isInTitleBar(observation, match.box) && query.accepts!(match, lines) };
}

/** A count says that there are no more, so it gets the second look that an `absent()` cue gets. */
export function queryForMore(query: CueQuery): CueQuery {
  const known = new WeakMap<readonly Line[], Box[]>();
  const knownIn = (lines: readonly Line[]): Box[] => {
    const boxes = known.get(lines) ?? [...findCue(lines, query.text)].map(({ box }) => box);
    known.set(lines, boxes);
    return boxes;
  };
  const isKnown = (box: Box, lines: readonly Line[]): boolean =>
    knownIn(lines).some((each) => sharedArea(each, box) > 0.4 * box.width * box.height);
  return {
    ...query,
    want: false,
    accepts: (match, lines) => !isKnown(match.box, lines) && query.accepts!(match, lines),
  };
}

/** `name` starts a sentence. `more` are the answers to `queryForMore`. */
export function counted(name: string, count: number, found: Answer, more: readonly Answer[]): CueResult {
  const { length } = found.places ?? [];
  const extra = more.find(({ seen }) => seen);
  if (length !== count) return unseen({ actual: `${name} shows ${times(length)}, not ${times(count)}.` });
  if (extra)
    return unseen({
      actual: `${name} likely shows once more than ${times(count)}${extra.likely ? `, where it was read as "${extra.likely}"` : ""}.`,
    });
  return more.some(({ isUnknown }) => isUnknown) ? unseen({ isUnknown: true }) : found;
}
