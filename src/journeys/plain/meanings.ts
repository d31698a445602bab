import { messageOf } from "../../base/errors.js";
import * as act from "../../dsl/actions.js";
import { checkFile, type FileCheck } from "../../dsl/checks/file.js";
import { parseChord } from "../../dsl/keys.js";
import { fill, type Meaning } from "../../dsl/phrases.js";
import type { App } from "../../dsl/steps.js";
import type { Choosing, LabelTarget, WidgetTarget } from "../../dsl/targets.js";
import { roleCalled } from "./role-words.js";
import type { Sentence } from "./script.js";

export interface Builtin extends Meaning {
  app?: App;
  /** A page to open. It starts a web app, or is a place in one. */
  url?: string;
  file?: FileCheck;
  /** It is waited for by itself, and need not hold together with the expectations beside it. */
  isWait?: boolean;
}

/** A sentence's parts. `extra` takes its table or doc string, which is a fault if nothing does. */
export interface Parts {
  shape: string;
  quotes: string[];
  found: Record<string, string | undefined>;
  extra: () => Pick<Sentence, "table" | "docString">;
}

export const ORDINALS = ["first", "second", "third", "fourth", "fifth"];

export function does(...actions: act.Action[]): Builtin {
  return { actions };
}

export function keys({ quotes, found }: Parts): Builtin {
  const chord = (quotes[0] ?? found.key!).replaceAll(/(?<=\w) *\+ *(?=\S)/g, "+");
  try {
    parseChord(chord);
  } catch (error) {
    throw new Error(`${messageOf(error)} For a button, write: I click "${chord}"`, { cause: error });
  }
  return does(act.press(...Array.from({ length: Number(found.times ?? 1) }, () => chord)));
}

export function choosing({ quotes, found: { nth, near } }: Parts): Choosing {
  return {
    ...(near && { near: quotes[1] }),
    ...(nth && { nth: ORDINALS.indexOf(nth.toLowerCase()) + 1 || parseInt(nth) }),
  };
}

export function thing(parts: Parts): LabelTarget | WidgetTarget {
  const name = parts.quotes[0]!;
  const word = /\b(?:radio button|button|link|tab|check ?box|switch|cell|column header)\b/i.exec(parts.shape)?.[0];
  const role = word && roleCalled(word);
  // A spreadsheet's cell is named by its address, which is not what it shows.
  return role === "cell"
    ? { role, name, ...choosing(parts) }
    : { label: name, ...choosing(parts), ...(role && { role }) };
}

export function into(parts: Parts, text: string): Builtin {
  return { actions: fill({ field: parts.quotes[0]!, ...choosing(parts) }, text) };
}

export function menu(path: string[]): Builtin {
  // Few menus draw the dots in a way that can be read.
  const [first, ...rest] = path
    .flatMap((part) => part.split(/\s*(?:-?>|→|›)\s*/))
    .map((name) => name.replace(/(\.{3}|…)$/, ""));
  return does(act.click({ label: first! }), ...rest.map((menuItem) => act.click({ menuItem })));
}

export function stored(file: FileCheck): Builtin {
  return { file, check: checkFile(file) };
}

export function msOf({ found }: Parts): number | undefined {
  return found.seconds === undefined ? undefined : Math.round(Number(found.seconds) * 1000);
}

export function textOf({ quotes, extra }: Parts): string {
  const text = quotes[0] ?? extra().docString;
  if (text === undefined) throw new Error("It needs a text in quotes, or a doc string under it.");
  return text;
}

export function textsOf({ quotes, extra }: Parts): string[] {
  if (quotes.length > 0) return quotes;
  const { table, docString } = extra();
  const texts = (table?.flat() ?? docString?.split("\n") ?? []).filter((text) => text.trim() !== "");
  if (texts.length === 0) throw new Error("It needs a text in quotes, or a table under it.");
  return texts;
}

/** Rows of a label and its text, or a row of labels over a row of texts. */
export function pairsIn(table: string[][] = []): [string, string][] {
  const [head = [], values = []] = table;
  if (table.length === 2 && head.length > 2) return head.map((name, at) => [name, values[at] ?? ""]);
  if (table.length === 0 || table.some((row) => row.length !== 2))
    throw new Error("It needs a table under it, with a field and its text in each row.");
  const hasHeader = /^(field|label)$/i.test(head[0]!) && /^(value|text)$/i.test(head[1]!);
  return table.slice(Number(hasHeader)) as [string, string][];
}
