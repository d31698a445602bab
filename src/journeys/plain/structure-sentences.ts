import { absent, type Cue, type Deniable } from "../../dsl/cues.js";
import { msOf, textsOf, type Builtin, type Parts } from "./meanings.js";
import { NOT, TEXT, VERIFY, WHO, WITHIN, type Entry } from "./wording.js";

const SEE = `${VERIFY}${WHO}(?:(?<not>${NOT}) |(?:should |can )?(?<still>still )?)sees?`;
const LIST = "§(?:(?:,|,? and|,? then) §)+";
const TIMES = String.raw`(?:(?:exactly|only) )?(?<times>once|twice|\d+ times?)`;
const HAS = `(?:(?<not>${NOT}) (?:contain|have)|(?:should(?<still> still)? (?:contain|have)|contains|has)|(?<is>should be|is))`;

/** Sentences about rows, order and counts, and about what a desktop has besides its windows. */
export const STRUCTURE_ENTRIES: Entry[] = [
  [
    'I should see the row "Blue mug", "8.50"',
    `${SEE} (?:the|an?|(?<one>(?:exactly |only )?one)) row(?: with)? ${LIST}(?: ${TIMES})?${WITHIN}`,
    (parts) => expecting(parts, { row: parts.quotes, ...countIn(parts) }),
  ],
  [
    "I should see the rows:",
    `${VERIFY}${WHO}(?:should |can )?(?<still>still )?sees? (?:the|these)(?: following)? rows${WITHIN}`,
    (parts) => {
      const rows = (parts.extra().table ?? []).map((cells) => cells.filter((cell) => cell.trim() !== ""));
      if (rows.length === 0) throw new Error("It needs a table under it, with the texts of each row.");
      return expecting(parts, ...rows.map((row) => (row.length > 1 ? { row } : row.join())));
    },
  ],
  [
    'I should see "Apple", "Pear" in that order',
    `${VERIFY}${WHO}(?:should |can )?(?<still>still )?sees?(?: ${LIST}| these)? in (?:that |this )?order${WITHIN}`,
    (parts) => expecting(parts, { inOrder: textsOf(parts) }),
  ],
  [
    'I should see exactly "5"',
    `${SEE} (?:exactly ${TEXT}§|${TEXT}§ exactly)(?: (?:near|next to|beside) §)?${WITHIN}`,
    (parts) =>
      expecting(parts, {
        text: parts.quotes[0]!,
        exact: true,
        ...(parts.quotes[1] !== undefined && { near: parts.quotes[1] }),
      }),
  ],
  [
    'I should see "8.50" next to "Blue mug"',
    `${SEE} ${TEXT}§ (?:near|next to|beside) §${WITHIN}`,
    (parts) => expecting(parts, { text: parts.quotes[0]!, near: parts.quotes[1]! }),
  ],
  [
    'I should see "Blue mug" 2 times',
    `${SEE} ${TEXT}§ ${TIMES}${WITHIN}`,
    (parts) => expecting(parts, { text: parts.quotes[0]!, ...countIn(parts) }),
  ],
  [
    'I should see the picture "gear.png"',
    `${SEE} (?:the )?(?:picture|image) §${WITHIN}`,
    (parts) => expecting(parts, { image: parts.quotes[0]! }),
  ],
  [
    'the window should look like "chart.png"',
    `${VERIFY}the (?:window|screen|app) (?:should look|looks) like §${WITHIN}`,
    (parts) => expecting(parts, { snapshot: parts.quotes[0]! }),
  ],
  [
    'the title should contain "notes.txt"',
    `${VERIFY}the (?:window(?:'s)? )?title ${HAS} §${WITHIN}`,
    (parts) => expecting(parts, { title: parts.quotes[0]!, ...(parts.found.is && { exact: true }) }),
  ],
  [
    'the clipboard should contain "Blue mug"',
    `${VERIFY}the clipboard ${HAS} §${WITHIN}`,
    (parts) => expecting(parts, { clipboard: parts.quotes[0]!, ...(parts.found.is && { exact: true }) }),
  ],
  [
    'I should get the notification "Export finished"',
    `${VERIFY}${WHO}(?:(?<not>${NOT}) |should )?(?:get|receive|see)s? (?:the|an?) (?:desktop )?notification §${WITHIN}`,
    (parts) => expecting(parts, { notification: parts.quotes[0]! }),
  ],
  ["I should see the tray icon", `${SEE} (?:the|a) tray icon${WITHIN}`, (parts) => expecting(parts, { tray: true })],
];

function countIn({ found: { times, one } }: Parts): { count?: number } {
  if (times === undefined) return one ? { count: 1 } : {};
  return { count: ["once", "twice"].indexOf(times.toLowerCase()) + 1 || parseInt(times) };
}

function expecting(parts: Parts, ...cues: Cue[]): Builtin {
  const { not, still } = parts.found;
  return {
    cues: not ? cues.map((cue) => absent(cue as Deniable)) : cues,
    settleMs: msOf(parts),
    stays: Boolean(still),
  };
}
