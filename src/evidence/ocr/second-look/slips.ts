import { fold, withoutAccents } from "../../text/tokens.js";
import type { Word } from "../../types.js";

/** In letters. A shorter word is too often one letter from another, as "now" is from "not". */
const SHORTEST = 5;

/** Whether each word is the cue's, or differs by one letter, wrong, added or lost, just where the model was in doubt. */
export function hasOnlySlips(words: readonly Word[], parts: readonly string[]): boolean {
  const isClose = (word: Word, at: number): boolean =>
    fold(word.text) === fold(parts[at]!) || slipsAtDoubt(word, parts[at]!);
  return words.length === parts.length && words.every(isClose);
}

function slipsAtDoubt({ text, doubted = [] }: Word, wanted: string): boolean {
  const cue = plain(wanted);
  return doubted.some((at) => {
    const before = plain(text.slice(0, at));
    const sign = plain(text[at]!);
    const after = plain(text.slice(at + 1));
    const rest = cue.slice(before.length, cue.length - after.length);
    if (cue !== before + rest + after || rest === sign || !/^\p{L}{0,2}$/u.test(rest)) return false;
    const head = /\p{L}*$/u.exec(before)![0];
    const tail = /^\p{L}*/u.exec(after)![0];
    if (head.length + rest.length + tail.length < SHORTEST) return false;
    // A letter more or less at either end makes another word, as in "saved".
    if (rest.length === 2) return (tail !== "" && rest[0] === sign) || (head !== "" && rest[1] === sign);
    return rest.length === 1 || (head !== "" && tail !== "");
  });
}

function plain(text: string): string {
  return fold(withoutAccents(text));
}
