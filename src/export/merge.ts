import { diff3Merge } from "node-diff3";
import { NOT_CODE } from "./spec.js";

/**
 * A spec with what has changed between two drafts, and with every edit that was made in it. Nothing if an edit and a
 * change are in the same place.
 */
export function merged(edited: string, oldDraft: string, newDraft: string): string | undefined {
  const own = edited.replaceAll("\r\n", "\n");
  const [before, after] = [oldDraft, newDraft].map(own.includes("'@playwright/test'") ? inSingleQuotes : String);
  const text = mergedBy(/(?<=\n)/, own, before!, after!, (a, old, b) => mergedBy(/\b|(?<=\W)/, a, old, b));
  return edited.includes("\r\n") ? text?.replaceAll("\n", "\r\n") : text;
}

/** As a formatter that prefers them would write it. */
function inSingleQuotes(draft: string): string {
  return draft.replaceAll(NOT_CODE, (text) => (/^"[^'"]*"$/.test(text) ? `'${text.slice(1, -1)}'` : text));
}

/** `finer` is given each conflict. Lines that a formatter has changed may still merge word by word. */
function mergedBy(
  seam: RegExp,
  own: string,
  old: string,
  now: string,
  finer?: (own: string, old: string, now: string) => string | undefined,
): string | undefined {
  const regions = diff3Merge(own.split(seam), old.split(seam), now.split(seam), { excludeFalseConflicts: true });
  const parts = regions.map(({ ok, conflict }) =>
    conflict ? finer?.(conflict.a.join(""), conflict.o.join(""), conflict.b.join("")) : ok.join(""),
  );
  return parts.includes(undefined) ? undefined : parts.join("");
}
