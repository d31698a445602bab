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

/** The text, cut after each secret that it names. The last part names none, and may be empty. */
export function cutAfterSecrets(text: string): string[] {
  const ends = [...text.matchAll(REFERENCE)].flatMap((match) => (match[1] ? [match.index + match[0].length] : []));
  return [0, ...ends].map((start, at) => text.slice(start, ends[at]));
}
