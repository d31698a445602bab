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
