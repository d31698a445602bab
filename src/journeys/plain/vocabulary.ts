import { isWebUrl } from "../../base/urls.js";
import * as act from "../../dsl/actions.js";
import { absent, never } from "../../dsl/cues.js";
import { fill } from "../../dsl/phrases.js";
import { splitCommand } from "./command-line.js";
import {
  choosing,
  does,
  into,
  keys,
  menu,
  msOf,
  pairsIn,
  stored,
  textOf,
  textsOf,
  thing,
  type Builtin,
} from "./meanings.js";
import { confined, withoutPlace } from "./places.js";
import { SLOT, type Split } from "./quotes.js";
import type { Sentence } from "./script.js";
import { STRUCTURE_ENTRIES } from "./structure-sentences.js";
import { WIDGET_ENTRIES } from "./widget-sentences.js";
import { APP, FIELD, LONG_WAIT_MS, NOT, NO_TEXTS, SECONDS, SHOWN, TEXT, TEXTS, THING } from "./wording.js";
import { VERIFY, WHO, WITHIN, type Entry } from "./wording.js";

const START: Entry = [
  'I start "./my-app" with the window "My App"',
  `${WHO}(?:starts?|launch(?:es)?) § with (?:the )?window §`,
  ({ quotes: [command, window] }) => ({ app: { ...splitCommand(command!), window: window! } }),
];

const OPEN: Entry = [
  'I open "http://127.0.0.1:3000"',
  `${WHO}(?:opens?|visits?|(?:go(?:es)?|navigates?) to) (?:the (?:page|url) )?§`,
  ({ quotes: [url] }) => ({ url }),
];

const ENTRIES: Entry[] = [
  START,
  OPEN,
  ["I reload the page", `${WHO}(?:reloads?|refresh(?:es)?) the page`, () => does(act.press("F5"))],
  ["I go back a page", `${WHO}go(?:es)? back (?:a|one|to the previous) page`, () => does(act.press("alt+Left"))],
  ["I restart the app", `${WHO}restarts? ${APP}`, () => does(act.restart())],
  [
    'I press "ctrl+n"',
    String.raw`${WHO}press(?:es)? (?:the )?(?:§|(?<key>(?:\w+ ?\+ ?)*[^\s§]+))(?: key)?(?: (?<times>[1-9]\d?) times)?`,
    keys,
  ],
  [
    'I type "Blue mug" into "Name"',
    `${WHO}(?:types?|enters?) § in(?:to)? ${FIELD}`,
    (parts) => into(parts, parts.quotes.shift()!),
  ],
  [
    'I fill in "Name" with "Blue mug"',
    `${WHO}fills?(?: in)? ${FIELD} with §`,
    (parts) => into(parts, parts.quotes.pop()!),
  ],
  ['I clear "Name"', `${WHO}clears? ${FIELD}`, (parts) => into(parts, "")],
  [
    "I fill in:",
    `${WHO}fills? in(?: the (?:form|fields|following))?(?: with)?`,
    ({ extra }) => ({ actions: pairsIn(extra().table).flatMap(([name, text]) => fill(name, text)) }),
  ],
  ['I type "Blue mug"', `${WHO}(?:types?|enters?)(?: §)?`, (parts) => does(act.typeText(textOf(parts)))],
  ['I paste "Blue mug"', `${WHO}pastes?(?: §)?`, (parts) => does(act.paste(textOf(parts)))],
  [
    'I click "Save"',
    `${WHO}(?:clicks?(?: on)?|press(?:es)?(?= .*button)) ${THING}`,
    (parts) => does(act.click(thing(parts))),
  ],
  [
    'I click the "Name" field',
    `${WHO}clicks?(?: on| in(?:to)?)? ${FIELD}`,
    (parts) => does(act.click({ field: parts.quotes[0]!, ...choosing(parts) })),
  ],
  [
    'I double-click "Blue mug"',
    `${WHO}double[- ]?clicks?(?: on)? ${THING}`,
    (parts) => does(act.doubleClick(thing(parts))),
  ],
  [
    'I right-click "Blue mug"',
    `${WHO}right[- ]?clicks?(?: on)? ${THING}`,
    (parts) => does(act.rightClick(thing(parts))),
  ],
  ['I hover over "Help"', `${WHO}hovers?(?: over| on)? ${THING}`, (parts) => does(act.hover(thing(parts)))],
  [
    'I drag "Blue mug" to "Basket"',
    `${WHO}drags? § (?:on)?to §`,
    ({ quotes: [from, to] }) => does(act.drag({ label: from! }, { label: to! })),
  ],
  [
    'I choose "Save As" from the "File" menu',
    `${WHO}(?:choose|select)s? § (?:from|in) (?:the )?(?:menu §|§(?: menu)?)`,
    ({ quotes }) => menu(quotes.reverse()),
  ],
  [
    'I choose "File > Save As" from the menu',
    `${WHO}(?:choose|select)s? (?:the )?(?:menu (?:item )?)?§(?: ?[>→] ?§)*(?: (?:from|in) the menu| menu item)?`,
    ({ quotes }) => menu(quotes),
  ],
  [
    'I choose "Kitchen" from the "Shelf" list',
    `${WHO}(?:choose|select)s? § (?:from|in) (?:the )?§ (?:list|drop-?down)`,
    ({ quotes: [item, field] }) => does(act.click({ field: field! }), act.click({ menuItem: item! })),
  ],
  [
    'I scroll down to "Terms"',
    `${WHO}scrolls? (?<way>up|down|left|right)(?: (?:to|until i see) §)?`,
    ({ quotes: [until], found }) =>
      does(act.scroll(found.way!.toLowerCase() as act.Direction, until === undefined ? {} : { until })),
  ],
  ["I wait 2 seconds", `${WHO}waits?(?: for)? ${SECONDS}`, (parts) => does(act.wait(msOf(parts)!))],
  [
    'I wait for "Ready"',
    `${WHO}waits? (?:for|until i see) §`,
    ({ quotes }) => ({ cues: quotes, isWait: true, settleMs: LONG_WAIT_MS }),
  ],
  [
    'I wait until "Loading" is gone',
    `${WHO}waits? until § (?:is gone|has gone|disappears)`,
    ({ quotes }) => ({ cues: quotes.map(absent), isWait: true, settleMs: LONG_WAIT_MS }),
  ],
  [
    'I should see "Item saved"',
    `${VERIFY}(?:${WHO}(?:should |can )?sees?(?: ${TEXTS})?|${TEXTS} (?:(?:is|are|should be) ${SHOWN}|appears?|should appear))${WITHIN}`,
    (parts) => ({ cues: textsOf(parts), settleMs: msOf(parts) }),
  ],
  [
    'I should not see "Error"',
    `${VERIFY}(?:${WHO}${NOT} sees?(?: ${NO_TEXTS})?|${TEXT}§ (?:(?:is not|is no longer|should not be) ${SHOWN}|${NOT} appear|is gone|disappears))${WITHIN}`,
    (parts) => ({ cues: textsOf(parts).map(absent), settleMs: msOf(parts) }),
  ],
  [
    'I should still see "Blue mug"',
    `${VERIFY}(?:${WHO}(?:should |can )?still sees?(?: ${TEXTS})?|${TEXTS} (?:(?:is|are) still|should still be) ${SHOWN})`,
    (parts) => ({ cues: textsOf(parts), stays: true }),
  ],
  [
    'I should still not see "Blue mug"',
    `${VERIFY}${WHO}(?:should still not|still ${NOT}) sees?(?: ${NO_TEXTS})?`,
    (parts) => ({ cues: textsOf(parts).map(absent), stays: true }),
  ],
  [
    'I should never see "Error"',
    `${VERIFY}(?:${WHO}(?:should |must )?never sees?(?: ${NO_TEXTS})?|${TEXT}§ (?:(?:is never|should never be) ${SHOWN}|(?:should )?never appears?))`,
    (parts) => ({ cues: textsOf(parts).map(never) }),
  ],
  [
    'the file "~/notes.txt" should contain "Blue mug"',
    `${VERIFY}the file § (?:should contain|contains) §`,
    ({ quotes: [path, contains] }) => stored({ path: path!, contains: contains! }),
  ],
  [
    'the file "~/notes.txt" should exist',
    `${VERIFY}the file § (?:should exist|exists|(?<not>${NOT}) exist)`,
    ({ quotes: [path], found }) => stored({ path: path!, exists: !found.not }),
  ],
  ["the app should exit", `${VERIFY}${APP} (?:should )?(?:exit|quit|close)s?`, () => ({ exits: true })],
  ...WIDGET_ENTRIES,
  ...STRUCTURE_ENTRIES,
];

// With the `u` flag, they take nearly twice as long to compile.
const PATTERNS = ENTRIES.map(([, pattern]) => new RegExp(`^(?:${pattern.replaceAll("§", SLOT)})$`, "i"));

export const EXAMPLES = ENTRIES.map(([example]) => example);

/** `I open "Settings"` is no sentence of the vocabulary. */
function indexOf({ shape, quotes: [quote = ""] }: Split): number {
  const isAddress = isWebUrl(quote) || /^\.{0,2}\//.test(quote);
  return PATTERNS.findIndex((pattern, at) => pattern.test(shape) && (ENTRIES[at] !== OPEN || isAddress));
}

export function isStart(sentence: Split): boolean {
  const entry = ENTRIES[indexOf(sentence)];
  return entry === START || (entry === OPEN && isFirstPage(sentence.quotes[0]!));
}

/** Whether an address can be a web app's own. Another path is one inside it, or else a file of a desktop app. */
export function isFirstPage(url: string): boolean {
  return isWebUrl(url) || /^\.\.?\/.*\.html?(?:[?#]|$)/i.test(url);
}

export function isBuiltin(sentence: Split): boolean {
  return [sentence, withoutPlace(sentence)?.rest].some((each) => each && indexOf(each) >= 0);
}

/** What a sentence of the vocabulary means. Throws for one that is in it, but cannot be carried out. */
export function builtinOf(
  { shape, quotes }: Split,
  extras: Pick<Sentence, "table" | "docString">,
): Builtin | undefined {
  const at = indexOf({ shape, quotes });
  if (at < 0) {
    const placed = withoutPlace({ shape, quotes });
    const meaning = placed && builtinOf(placed.rest, extras);
    return meaning && confined(meaning, placed.container);
  }
  let isTaken = false;
  const found = PATTERNS[at]!.exec(shape)!.groups ?? {};
  const meaning = ENTRIES[at]![2]({
    shape,
    quotes: [...quotes],
    found,
    extra: () => {
      isTaken = true;
      return extras;
    },
  });
  const count = Number(extras.table !== undefined) + Number(extras.docString !== undefined);
  if (count > Number(isTaken)) throw new Error("It has no use for the table or text under it.");
  return meaning;
}
