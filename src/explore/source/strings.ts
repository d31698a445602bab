import { portablePath } from "../../base/paths.js";
import { sourceFiles } from "../../cycle/source-files.js";
import { formOf } from "../sight/control.js";

/** A text in the app's source that a user may be shown. */
export interface SourceString {
  text: string;
  /** From the source's folder. */
  file: string;
  line: number;
}

const QUOTED =
  /"((?:[^"\\\n]|\\.){2,200})"|'((?:[^'\\\n]|\\.){2,200})'|`((?:[^`\\\n]|\\.){2,200})`|>([^<>{}\n]{2,200})</g;
const PLACEHOLDER = /\$?\{[^}]*\}|%(?:\(\w+\))?[-+.\d]*[a-zA-Z\d]|\\[nt]/;
/** The mark before a menu item's underlined letter. */
const MNEMONIC = /[_&](?=\p{L})/u;
const PROSE = /^\p{Lu}\p{Ll}[\p{L}\p{N} ,.'’!?:;()…-]*$/u;
/** Lines whose strings are for a programmer, or a program. */
const NOT_FOR_USERS =
  /^\s*(#|\/\/|\/?\*|"""|import |from )|\b(log(ger|ging)?\.\w+|console\.\w+|require(_version)?|assert|print|font\w*)\b/i;
/** A translation is on the screen only in its own language. */
const TRANSLATION = /\.(po|pot|xlf|xliff)$|(^|\/)(po|locales?|i18n|l10n|translations)\/(?!en)/;

/** The texts in a file that read like a label or a message. Of one with placeholders, its longest part. */
export function stringsIn(source: string): Omit<SourceString, "file">[] {
  return source.split(/\r\n?|\n/).flatMap((line, at) => {
    if (line.length > 1000 || NOT_FOR_USERS.test(line)) return [];
    return [...line.matchAll(QUOTED)].flatMap((match) => {
      const written = match.slice(1).find(Boolean)!;
      const parts = written
        .replace(MNEMONIC, "")
        .replaceAll(/\\(["'])/g, "$1")
        .split(PLACEHOLDER);
      const text = parts
        .map((part) => part.trim())
        .find((part) => PROSE.test(part) && !/^\p{L}+\p{Lu}\p{L}*$/u.test(part));
      return text && text.length > 2 ? [{ text, line: at + 1 }] : [];
    });
  });
}

/** The source's strings that are in none of the texts that were on the screen. */
export async function unseenStrings(root: string, seen: Iterable<string>, leaveOut: string[]): Promise<SourceString[]> {
  const shown = ` ${[...seen].map(formOf).join(" ")} `;
  const unseen = new Map<string, SourceString>();
  for await (const { file, text, worth } of sourceFiles({ root, leaveOut })) {
    const name = portablePath(file, root);
    if (worth < 1 || TRANSLATION.test(name)) continue;
    for (const found of stringsIn(text)) {
      const form = formOf(found.text);
      if (!unseen.has(form) && !shown.includes(` ${form} `)) unseen.set(form, { ...found, file: name });
    }
  }
  return [...unseen.values()];
}
