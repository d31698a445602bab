import { describe } from "../../author/write/describe.js";
import { UsageError } from "../../base/errors.js";
import { plural } from "../../base/text.js";
import type { Action } from "../../dsl/actions.js";
import type { Cue, WidgetCue } from "../../dsl/cues.js";
import type { Target } from "../../dsl/targets.js";
import { ORDINALS } from "../../journeys/plain/meanings.js";
import { inQuotes, split } from "../../journeys/plain/quotes.js";
import { wordFor } from "../../journeys/plain/role-words.js";
import { isBuiltin } from "../../journeys/plain/vocabulary.js";
import { sourceOf } from "./literal.js";

const CLICKS = { click: "click", doubleClick: "double-click", rightClick: "right-click" };
const STATES = {
  checked: ["unchecked", "checked"],
  enabled: ["disabled", "enabled"],
  selected: [undefined, "selected"],
  expanded: ["collapsed", "expanded"],
};

/** The sentence of the vocabulary for an action that the studio records. Throws a UsageError if there is none. */
export function sentenceOfAction(action: Action): string {
  return known(wordsOfAction(action), `this: ${describe([action])}`);
}

export function sentenceOfCue(cue: Cue): string {
  return known(wordsOfCue(cue), `the cue ${sourceOf(cue)}`);
}

function known(sentence: string | undefined, what: string): string {
  if (sentence !== undefined && isBuiltin(split(sentence))) return sentence;
  throw new UsageError(`A .feature file has no sentence for ${what}. A .ts file can hold it.`);
}

/** Nothing for a text that would not be read back as it is. */
function quoted(text: unknown): string | undefined {
  const isWhole = typeof text === "string" && !/[\r\n]/.test(text) && split(`${inQuotes(text)} ""`).quotes[0] === text;
  return isWhole ? inQuotes(text) : undefined;
}

/** A template whose result is nothing if any of its values is. */
function all(parts: TemplateStringsArray, ...values: (string | undefined)[]): string | undefined {
  return values.includes(undefined) ? undefined : String.raw({ raw: parts }, ...values);
}

function wordsOfAction(action: Action): string | undefined {
  switch (action.type) {
    case "typeText":
      return all`I type ${quoted(action.text)}`;
    case "press":
      return action.keys.length === 1 ? all`I press ${quoted(action.keys[0])}` : undefined;
    case "click":
    case "doubleClick":
    case "rightClick": {
      const { modifiers = [], button } = action as Extract<Action, { type: "click" }>;
      const verb = [...modifiers, ...(button ? [button] : []), CLICKS[action.type]].join("-");
      return all`I ${verb} ${wordsOfTarget(action.target)}`;
    }
    case "drag":
      return all`I drag ${quoted(action.from)} to ${quoted(action.to)}`;
    case "wait":
      return `I wait ${plural(action.ms / 1000, "second")}`;
    case "scroll":
      return `I scroll ${action.direction}`;
    default:
      return undefined;
  }
}

function wordsOfTarget(target: Target): string | undefined {
  if (typeof target === "string") return quoted(target);
  const { text, label, field, role, name, near, nth, ...rest } = Object(target) as Record<string, unknown>;
  if (Object.keys(rest).length > 0) return undefined;
  const kind = field || role === "textbox" ? " field" : role ? ` ${wordFor(role as string) ?? "item"}` : "";
  const place = nth === undefined ? "" : `${ORDINALS[Number(nth) - 1] ?? `${Number(nth)}th`} `;
  const beside = near === undefined ? "" : all` near ${quoted(near)}`;
  const thing = all`${quoted(text ?? label ?? field ?? name)}${kind.replace(/ (menu item|combobox)/, "")}`;
  return all`${place || kind ? "the " : ""}${place}${thing}${beside}`;
}

function wordsOfCue(cue: Cue, should = "should"): string | undefined {
  if (typeof cue === "string") return all`I ${should} see ${quoted(cue)}`;
  const { absent, never, title, role, ...rest } = Object(cue) as Record<string, Cue>;
  if (absent ?? never) return wordsOfCue((absent ?? never)!, absent ? "should not" : "should never");
  if (role) return wordsOfWidget(cue as WidgetCue, should);
  return title && Object.keys(rest).length === 0 ? all`the title ${should} contain ${quoted(title)}` : undefined;
}

function wordsOfWidget({ role, name, ...states }: WidgetCue, should: string): string | undefined {
  const widget = all`the ${quoted(name)} ${wordFor(role)}`;
  const [first, more] = Object.entries(states);
  if (!first) return all`I ${should} see ${widget}`;
  if (more || should !== "should") return undefined;
  const [state, value] = first;
  if (state === "value") return all`${widget} should contain ${quoted(value)}`;
  return all`${widget} should be ${STATES[state as keyof typeof STATES]?.[Number(value)]}`;
}
