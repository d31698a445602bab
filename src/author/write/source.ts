import type { Action, ClickOptions, DragOptions } from "../../dsl/actions.js";
import type { AbsentCue, Cue, NeverCue } from "../../dsl/cues.js";
import { isSelecting } from "../../dsl/parts.js";
import { hasKey } from "../../dsl/schema-parts.js";
import { tagTarget } from "../../evidence/targets/kinds.js";
import { isField } from "../../session/actions/click.js";

const WIDTH = 120;
/** The keys of actions, in the order in which their functions take them. */
const ARGUMENTS = ["target", "from", "to", "keys", "key", "path", "text", "window", "url", "on", "option", "ms"];

/** A piece of TypeScript: some text, with or without a list in brackets after it. Only these are ever code. */
export class Code {
  constructor(
    readonly open: string,
    readonly items: readonly Code[] = [],
    readonly close = "",
  ) {}
}

/** Turns values into TypeScript, and keeps the names that it needs from "cuestep". */
export class Source {
  readonly used = new Set<string>();

  call(name: string, ...args: unknown[]): Code {
    this.used.add(name);
    const items = args.map(codeOf);
    const [only] = items;
    // A lone object keeps its brace beside the bracket.
    if (items.length === 1 && only!.open === "{") return new Code(`${name}({`, only!.items, "})");
    return new Code(`${name}(`, items, ")");
  }

  cue(cue: Cue): unknown {
    const wrapper = (["absent", "never"] as const).find((key) => hasKey(cue, key));
    return wrapper ? this.call(wrapper, (cue as AbsentCue & NeverCue)[wrapper]) : cue;
  }

  actions(actions: readonly Action[]): Code[] {
    const codes: Code[] = [];
    for (let at = 0; at < actions.length; at++) {
      const [action, selecting, typing] = actions.slice(at) as [Action, Action?, Action?];
      const target = action.type === "click" ? tagTarget(action.target) : undefined;
      const isCleared = typing?.type === "press" && typing.keys.join() === "BackSpace";
      if (target && isField(target) && isSelecting(selecting) && (typing?.type === "typeText" || isCleared)) {
        const { open, items, close } = this.call(
          "fill",
          target.kind === "field" && Object.keys(target.written).length === 1 ? target.text : target.written,
          typing.type === "typeText" ? typing.text : "",
        );
        codes.push(new Code(`...${open}`, items, close));
        at += 2;
      } else codes.push(this.#action(action));
    }
    return codes;
  }

  #action(action: Action): Code {
    if (action.type === "scroll") {
      const { direction, at, by, until } = action;
      return this.call("scroll", direction, ...((at ?? by ?? until) === undefined ? [] : [{ at, by, until }]));
    }
    const { type, modifiers, button, holdMs, ...given } = action as Action & ClickOptions & DragOptions;
    const options = (modifiers ?? button ?? holdMs) === undefined ? [] : [{ modifiers, button, holdMs }];
    const values = ARGUMENTS.flatMap((key) => (given as Record<string, unknown>)[key] ?? []);
    return this.call(type, ...values, ...options);
  }
}

export function codeOf(value: unknown): Code {
  if (value instanceof Code) return value;
  if (typeof value === "string") return new Code(stringOf(value));
  if (Array.isArray(value)) return new Code("[", value.map(codeOf), "]");
  if (typeof value !== "object" || value === null || value instanceof RegExp) return new Code(String(value));
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const items = entries.map(([key, item]) => {
    const { open, items, close } = codeOf(item);
    return new Code(`${/^[A-Za-z_]\w*$/.test(key) ? key : stringOf(key)}: ${open}`, items, close);
  });
  return new Code("{", items, "}");
}

/** On one line if it fits after `taken` columns, and otherwise with each item on its own. */
export function print(code: Code, indent = "", taken = indent.length): string {
  const line = flat(code);
  if (code.items.length === 0 || taken + line.length < WIDTH) return line;
  const items = code.items.map((item) => `${indent}  ${print(item, `${indent}  `)},\n`);
  return `${code.open}\n${items.join("")}${indent}${code.close}`;
}

/** A comment that nothing in its text can end. */
export function comment(text: string): string {
  return `// ${text.replaceAll(/[\s\p{Cc}\p{Cf}]+/gu, " ").trim()}`;
}

function flat({ open, items, close }: Code): string {
  const space = open.endsWith("{") && items.length > 0 ? " " : "";
  return `${open}${space}${items.map(flat).join(", ")}${space}${close}`;
}

function stringOf(text: string): string {
  const escape = (char: string): string => `\\u{${char.codePointAt(0)!.toString(16)}}`;
  const double = JSON.stringify(text).replaceAll(/[\p{Cf}\p{Cc}\p{Zl}\p{Zp}]/gu, escape);
  if (!text.includes('"') || text.includes("'")) return double;
  return `'${double.slice(1, -1).replaceAll(/\\(.)/g, (pair, char: string) => (char === '"' ? char : pair))}'`;
}
