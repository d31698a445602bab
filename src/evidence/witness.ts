import { contains, grown, intersection, middle, onOneRow, sharedArea, areaOf, type Box } from "../base/boxes.js";
import type { Observation } from "./observation.js";
import { isInRegion, matchesOf } from "./ocr/answers.js";
import { likeness, squeeze } from "./text/likeness.js";
import { findCue, isInText, type Match } from "./text/match.js";
import { withoutAccents } from "./text/tokens.js";
import { whyOutOfSight } from "./tree/shown.js";
import type { Answer, Line, Query, Statement } from "./types.js";

/** A match with a word under this confidence is held against the tree. */
const DOUBTFUL = 75;
/** A widget's text is this like the words that were read in its box, if those are a misreading of it. */
const MISREAD = 0.7;
const MOST_LOOKED_INTO = 3;

/** The app's word on what it draws: its windows' titles, and its tree if that was read. */
export function statementsOf(observation: Observation): Statement[] {
  const titles = observation.windows.flatMap(({ title, titleBar }) =>
    title && titleBar ? [{ text: title, box: titleBar }] : [],
  );
  const shown = observation.tree?.widgets.filter(
    (each) => !["window", "dialog", "document", "group"].includes(each.role) && !whyOutOfSight(observation, each),
  );
  const told = shown?.flatMap(({ name, value = "", inView }) =>
    [name, value].filter(Boolean).map((text) => ({ text, box: grown(inView, 3) })),
  );
  return [...titles, ...(told ?? [])];
}

/** Whether the tree may change the answer to a query for wanted text: it was nearly read, or was read in doubt. */
export function isInDoubt(lines: readonly Line[], query: Query, { seen }: Answer): boolean {
  if (typeof query.text !== "string") return false;
  return seen ? matchesOf(lines, query).every(isDoubtful) : lookalikes(lines, query).length > 0;
}

/**
 * Holds the answer for a text against what the app says that it draws. The text still needs its ink: the app's
 * word only joins the lines of one text, settles between characters that are drawn alike, or has `look` take a second
 * look at one widget.
 */
export async function witnessed(
  observation: Observation,
  lines: readonly Line[],
  query: Query,
  answer: Answer,
  look: (query: Query) => Promise<Answer>,
): Promise<Answer> {
  const { text } = query;
  if (typeof text !== "string") return answer;
  if (answer.seen) return (query.want && contradicted(observation, lines, query)) || answer;
  const wraps = wrapped(observation, lines, query);
  if (wraps.length > 0) return { seen: true, box: wraps[0]!, places: wraps, isWitnessed: true };
  if (!query.want) return answer;
  const saying = statementsOf(observation).filter((statement) => isInText(statement.text, text));
  if (saying.length === 0) return answer;
  const places = lookalikes(lines, query).flatMap(({ box }) =>
    saying.some((each) => contains(each.box, middle(box))) ? [box] : [],
  );
  if (places.length > 0) return { seen: true, box: places[0]!, places, isWitnessed: true };
  if (!observation.tree) return answer;
  for (const { box } of saying.slice(0, MOST_LOOKED_INTO)) {
    const second = await look({ ...query, want: false, region: query.region ? intersection(query.region, box) : box });
    if (second.seen) return { seen: true, box: second.box, places: [second.box!], isWitnessed: true };
  }
  return answer;
}

/** Where a phrase is read on lines that look apart, and that the app says are one text. */
function wrapped(observation: Observation, lines: readonly Line[], query: Query): Box[] {
  const texts = observation.tree?.widgets.filter(
    (each) => each.role === "text" && isInText(each.name, query.text) && !whyOutOfSight(observation, each),
  );
  return (texts ?? []).flatMap(({ inView }) => {
    const words = lines.flatMap((line) => line.words).filter(({ box }) => contains(inView, middle(box)));
    const asOne = { text: words.map((word) => word.text).join(" "), box: inView, words };
    const found = [...findCue([asOne], query.text)].filter(
      (match) => !onOneRow(match.words[0]!.box, match.words.at(-1)!.box) && isInRegion(match, query.region),
    );
    return found.filter((match) => query.accepts?.(match, lines) ?? true).map((match) => match.words[0]!.box);
  });
}

function contradicted(observation: Observation, lines: readonly Line[], query: Query): Answer | undefined {
  const matches = matchesOf(lines, query);
  if (matches.length === 0 || !matches.every(isDoubtful)) return undefined;
  const statements = statementsOf(observation);
  const against = matches.map(({ box, words }) => {
    const around = statements.filter((statement) => sharedArea(statement.box, box) >= 0.9 * areaOf(box));
    if (around.some(({ text }) => isInText(text, query.text))) return undefined;
    const read = squeeze(words.map(({ text }) => text).join(""));
    return around.find(({ text }) => likeness(read, squeeze(text)) >= MISREAD);
  });
  return against.every(Boolean) ? { seen: false, box: null, contradictedBy: against[0]!.text } : undefined;
}

function isDoubtful({ words }: Match): boolean {
  return words.some(({ confidence }) => confidence < DOUBTFUL);
}

/** The matches that there would be if characters that are drawn alike were the same. */
function lookalikes(lines: readonly Line[], query: Query): Match[] {
  const plain = lines.map((line) => ({
    ...line,
    words: line.words.map((word) => ({ ...word, text: shapeOf(word.text) })),
  }));
  const found = [...findCue(plain, shapeOf(String(query.text)))].filter((match) => isInRegion(match, query.region));
  const asWritten = ({ box }: Match): Match => ({ box, words: [{ text: String(query.text), box, confidence: 100 }] });
  return found.filter((match) => query.accepts?.(asWritten(match), lines) ?? true);
}

function shapeOf(text: string): string {
  return withoutAccents(text).toLowerCase().replaceAll("rn", "m").replaceAll(/[i1|]/g, "l").replaceAll("0", "o");
}
