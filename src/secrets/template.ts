/** `$$`, or a whole name in lower case: `$HOME`, `$5.00` and `$camelCase` are plain text. */
const REFERENCE = /\$\$|\$([a-z][a-z0-9_]*)(?!\w)/g;

/** The secrets that a typed text names. */
export function namesIn(text: string): string[] {
  return [...text.matchAll(REFERENCE)].flatMap((match) => match[1] ?? []);
}

/** The text to type. A value is never expanded again. */
export function expand(text: string, valueOf: (name: string) => string): string {
  return text.replaceAll(REFERENCE, (_, name?: string) => (name === undefined ? "$" : valueOf(name)));
}
