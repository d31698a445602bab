import { fold, type Token } from "./tokens.js";
import type { Placed } from "./whole.js";

/**
 * Whether the cue's word has an "I" where a bare stem was read as "l", as in "AI" and "Al". No pixel tells those apart.
 * The other letters must be in the same case, so that "FAIL" is not in "Fall".
 */
export function isDrawnAs(token: Placed, wanted: Token, cue: string): boolean {
  if (!token.word.hasBareStem || token.text.length !== wanted.text.length || !wanted.text.includes("i")) return false;
  const read = asWritten(token, token.word.text);
  const typed = asWritten(wanted, cue);
  if (read === undefined || read.length !== typed?.length) return false;
  return read.split("").every((letter, at) => letter === typed[at] || (letter === "l" && typed[at] === "I"));
}

/** The token in the case that it has in the text. */
function asWritten(token: Token, text: string): string | undefined {
  return text.match(/[\p{L}\p{N}_]+/gu)?.find((word) => fold(word) === token.text);
}
