import { distance } from "fastest-levenshtein";
import { textsOf, type Page } from "../page.js";

/** No secret is shorter, and a key such as Space is pressed for what it does, not for what it types. */
export const SHORTEST_SECRET = 3;
/** Text that fills its field shows only its end. */
const TELLING_LENGTH = 8;
const KEPT_SHARE = 0.6;

/**
 * Whether the app showed typed text as it was typed. Whatever it did not is taken for a secret, so that a doubt never
 * puts a password in a file. `lagging` is earlier typing that may not have been drawn yet in `before`.
 */
export function isEchoed(typed: string, before: Page, afters: readonly Page[], lagging = ""): boolean {
  const sought = squashed(typed);
  const late = squashed(lagging);
  const old = textsOf(before).map(({ text }) => squashed(text));
  return afters.some((after) => {
    const texts = textsOf(after).map(({ text }) => squashed(text));
    // What is on the next page, such as "Welcome, admin", is no echo of a password that happens to be the same.
    if (old.length > 2 && old.filter((text) => texts.includes(text)).length < KEPT_SHARE * old.length) return false;
    const unseen = [...old];
    const fresh = texts.filter(
      (text) => !(unseen.includes(text) && unseen.splice(unseen.indexOf(text), 1)) && !late.includes(text),
    );
    const count = (all: string[]): number => all.filter((text) => text.includes(sought)).length;
    return (sought !== "" && count(fresh) > count(unseen)) || fresh.some((text) => isPartOf(sought, text));
  });
}

/** OCR reads a row of dots as a row of one or two letters, which says nothing of what was typed. */
function isPartOf(sought: string, text: string): boolean {
  if (new Set(text).size < 3) return false;
  if (distance(sought, text) <= Math.floor(sought.length / 4)) return true;
  return (
    text.length >= Math.min(TELLING_LENGTH, sought.length / 2) && sought.includes(text.slice(0, TELLING_LENGTH * 2))
  );
}

function squashed(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]/gu, "");
}
