export function escapeRegExp(text: string): string {
  return text.replaceAll(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A command line that a shell reads back as these words. Backslashes go outside the quotes, which suits fish too. */
export function shellLine(words: readonly string[]): string {
  return words.map((word) => (/^[\w@+:,./-][\w@%+=:,./-]*$/.test(word) ? word : quoted(word))).join(" ");
}

function quoted(word: string): string {
  return `'${word.replace(/['\\]/g, "'\\$&'")}'`;
}

/** Each of `others` takes away one line, so that a row which is now there twice shows. */
export function without(lines: readonly string[], others: readonly string[]): string[] {
  const left = new Map<string, number>();
  for (const line of others) left.set(line, (left.get(line) ?? 0) + 1);
  return lines.filter((line) => left.set(line, (left.get(line) ?? 0) - 1).get(line)! < 0);
}

/** A command with parameters, one with a text such as a title or a link, and the short ones. */
// eslint-disable-next-line no-control-regex -- escape sequences are what it finds
const ESCAPES = /(?:\u001b\[|\u009b)[0-?]*[ -/]*[@-~]|\u001b[\]PX^_][^\u0007\u001b\n]*|\u001b[ -/]*[0-~]/gu;

/** Text from an app, a screen or a step file, made unable to move the cursor or change the colours. */
export function plain(text: string): string {
  return text.replaceAll(ESCAPES, "").replaceAll(/[^\P{Cc}\n\t]/gu, "");
}

export function oneLine(text: string): string {
  return plain(text).replaceAll(/\s+/g, " ").trim();
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
