import * as act from "../../dsl/actions.js";
import { absent, type WidgetCue } from "../../dsl/cues.js";
import type { WidgetStates } from "../../dsl/widgets.js";
import { choosing, does, msOf, thing, type Builtin, type Parts } from "./meanings.js";
import { ROLE_WORD, roleCalled } from "./role-words.js";
import { NEAR, NOT, SECONDS, SHOWN, THE, THING, VERIFY, WHO, WITHIN, type Entry } from "./wording.js";

const WIDGET = `(?:(?:the|an?) )?(?:§ (?<kind>${ROLE_WORD})|(?<kindFirst>${ROLE_WORD}) §)`;
const SHOULD = "(?:should|must)(?<still> still)?(?<not> not|n't| no longer)?";
const IS = `(?:${SHOULD} be|is(?<stillIs> still)?(?<isNot> not|n't| no longer)?)`;
const TICKED = "(?:check ?box|box|switch|option|radio button)";
const MODIFIER = `(?:${act.MODIFIERS.join("|")})`;
const PICTURE = "(?:the )?(?:picture|image) §";

const STATE_WORDS: Record<string, [keyof WidgetStates, boolean]> = {
  checked: ["checked", true],
  ticked: ["checked", true],
  on: ["checked", true],
  unchecked: ["checked", false],
  off: ["checked", false],
  enabled: ["enabled", true],
  disabled: ["enabled", false],
  selected: ["selected", true],
  focused: ["focused", true],
  expanded: ["expanded", true],
  collapsed: ["expanded", false],
};

const CLICKS = { "": act.click, double: act.doubleClick, right: act.rightClick };
const ANY_CLICK = `${WHO}(?:(?<how>double|right)[- ]?)?clicks?(?: on)?`;

/** Sentences that act on widgets, or expect something of them. */
export const WIDGET_ENTRIES: Entry[] = [
  [
    'I check "Send reminders"',
    `${WHO}(?:checks?|ticks?|turns? on) ${THE}§(?: ${TICKED})?${NEAR}`,
    (parts) => ticking(parts, true),
  ],
  [
    'I uncheck "Send reminders"',
    `${WHO}(?:unchecks?|unticks?|turns? off) ${THE}§(?: ${TICKED})?${NEAR}`,
    (parts) => ticking(parts, false),
  ],
  [
    'I choose the "Express" radio button',
    `${WHO}(?:choose|select)s? ${THE}§ radio button${NEAR}`,
    (parts) => ticking(parts, true),
  ],
  [
    'I select "History" in the "Shelf" combobox',
    `${WHO}(?:choose|select)s? § (?:from|in) (?:the )?§ (?:combo ?box|select box|list ?box|field)`,
    ({ quotes: [option, name] }) => does(act.select(name!, option!)),
  ],
  [
    'I ctrl-click "Pears"',
    `${WHO}(?<keys>(?:${MODIFIER}[-+ ])+)clicks?(?: on)? ${THING}`,
    (parts) => {
      const modifiers = act.MODIFIERS.filter((key) => parts.found.keys!.toLowerCase().includes(key));
      return does(act.click(thing(parts), { modifiers }));
    },
  ],
  [
    'I middle-click "Pears"',
    `${WHO}middle[- ]?clicks?(?: on)? ${THING}`,
    (parts) => does(act.click(thing(parts), { button: "middle" })),
  ],
  [
    'I click the picture "gear.png"',
    `${ANY_CLICK} ${PICTURE}`,
    (parts) => does(clickOf(parts)({ image: parts.quotes[0]! })),
  ],
  ["I click the tray icon", `${ANY_CLICK} the tray icon`, (parts) => does(clickOf(parts)({ tray: true }))],
  [
    'I hold "space" for 2 seconds',
    `${WHO}holds?(?: down)? (?:the )?§(?: key)?(?: down)? for ${SECONDS}`,
    (parts) => does(act.holdKey(parts.quotes[0]!, msOf(parts)!)),
  ],
  [
    'I hold "Invoice" for 1 second and drag it to "Archive"',
    `${WHO}holds? § for ${SECONDS},? (?:and|then) drags? it (?:on)?to §`,
    (parts) => does(act.drag({ label: parts.quotes[0]! }, { label: parts.quotes[1]! }, { holdMs: msOf(parts) })),
  ],
  [
    'I scroll the "Channels" list down to "Gardening"',
    `${WHO}scrolls? (?:the )?§(?: (?:list|table|tree))? (?<way>up|down|left|right)(?: (?:to|until i see) §)?`,
    ({ quotes: [field, until], found }) =>
      does(
        act.scroll(found.way!.toLowerCase() as act.Direction, {
          at: { field: field! },
          ...(until !== undefined && { until }),
        }),
      ),
  ],
  [
    'the "Send reminders" checkbox should be checked',
    `${VERIFY}${WIDGET} ${IS} (?<state>${Object.keys(STATE_WORDS).join("|")})${WITHIN}`,
    (parts) => {
      const [state, value] = STATE_WORDS[parts.found.state!.toLowerCase()]!;
      const widget = widgetIn(parts);
      // A tester calls a radio button that is on "selected".
      const key = state === "selected" && ["radio", "checkbox"].includes(widget.role) ? "checked" : state;
      return expecting(parts, { ...widget, [key]: value !== isDenied(parts) });
    },
  ],
  [
    'the "Name" field should have the focus',
    `${VERIFY}${WIDGET} (?:${SHOULD} have|has) (?:the )?focus${WITHIN}`,
    (parts) => expecting(parts, { ...widgetIn(parts), focused: !isDenied(parts) }),
  ],
  [
    'the "Name" field should contain "Blue mug"',
    `${VERIFY}${WIDGET} (?:(?:should|must)(?<still> still)? (?:contain|hold|show|be|have the value)|contains|holds|shows) §${WITHIN}`,
    (parts) => expecting(parts, { ...widgetIn(parts), value: parts.quotes[1]! }),
  ],
  [
    'the "Name" field should be empty',
    `${VERIFY}${WIDGET} ${IS} empty${WITHIN}`,
    (parts) => expecting(parts, { ...widgetIn(parts), value: isDenied(parts) ? /\S/ : "" }),
  ],
  [
    'I should see the "Save" button',
    `${VERIFY}(?:${WHO}(?:should |can )?(?<still>still )?sees?|there (?:is|should be)) ${WIDGET}${WITHIN}`,
    (parts) => expecting(parts, widgetIn(parts)),
  ],
  [
    'I should not see the "Save" button',
    `${VERIFY}${WHO}${NOT} sees? ${WIDGET}${WITHIN}`,
    (parts) => ({ cues: [absent(widgetIn(parts))], settleMs: msOf(parts) }),
  ],
  [
    'the "Settings" dialog should be closed',
    `${VERIFY}${WIDGET} ${IS} (?:${SHOWN}|open|(?<gone>closed|gone|hidden))${WITHIN}`,
    (parts) => {
      const isShown = isDenied(parts) === Boolean(parts.found.gone);
      return { ...expecting(parts, widgetIn(parts)), ...(!isShown && { cues: [absent(widgetIn(parts))] }) };
    },
  ],
  [
    "I should see 3 rows",
    String.raw`${VERIFY}(?:${WHO}(?:should |can )?(?<still>still )?sees?|there (?:is|are|should be)) (?:exactly )?(?<count>\d+) (?:§ )?(?<kind>${ROLE_WORD})(?:e?s)?${WITHIN}`,
    (parts) => expecting(parts, { ...widgetIn(parts), count: Number(parts.found.count) }),
  ],
];

function ticking(parts: Parts, on: boolean): Builtin {
  const choice = choosing(parts);
  const text = parts.quotes[0]!;
  return does(act.setChecked(Object.keys(choice).length > 0 ? { text, ...choice } : text, on));
}

function clickOf({ found }: Parts): typeof act.doubleClick {
  return CLICKS[(found.how ?? "").toLowerCase() as keyof typeof CLICKS];
}

function widgetIn({ quotes: [name], found }: Parts): WidgetCue {
  return { role: roleCalled((found.kind ?? found.kindFirst)!), ...(name !== undefined && { name }) };
}

function isDenied({ found }: Parts): boolean {
  return Boolean(found.not ?? found.isNot);
}

function expecting(parts: Parts, cue: WidgetCue): Builtin {
  return { cues: [cue], settleMs: msOf(parts), stays: Boolean(parts.found.still ?? parts.found.stillIs) };
}
