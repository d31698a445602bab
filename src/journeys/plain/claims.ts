import type { Claims } from "../scenario.js";
import { SLOT, split } from "./quotes.js";
import type { Sentence } from "./script.js";

/** "Then I save it" asks for an action, though it stands where an outcome does. */
const DOES = /^(i|we) (?!should|see|can|am|are|must|do|have|get|no|expect|verify|check|notice|find|still|now)/i;
const ABLE = /\b(i|we|you|user) (can|(should be|am|are|is) able to) (?!see|read)/i;
const VERIFIES = /^(verify|check that|confirm that|ensure|expect|make sure)\b/i;
const ACTS_FIRST = /(?:[,;.]|\b(?:and|then|after|when))\s.*\bshould\b/i;
const EXPECTS = /\b(should|must|verify|expect|make sure|and see|check that)\b/i;
const DENIES = /\b(no|not|never|none|nothing|without|neither|nor|cannot|gone|missing|absent|hidden|instead)\b|n't\b/i;
const ENDS = /\b(disappear|vanish|remov|delet|clos|clear|dismiss|leave|goes|replac|renam|chang)/i;
const ENGLISH = /\b(the|is|are|be|it|i|of|to|up|and|with|there|should|see|shows?|lists?|says|appears?|has)\b/i;
const AMOUNT = /(?<![\w.,:])\d[\d,]*\.\d+(?![\w.]*\w| ?(?:s|seconds?|minutes?)\b)/g;

/** What can be told of a sentence from its wording alone. It binds a model, which cannot then explain a bug away. */
export function claimsOf({ text, isOutcome, table = [] }: Sentence): Claims {
  const { shape, quotes } = split(text);
  const isStated = isOutcome
    ? !DOES.test(shape)
    : VERIFIES.test(shape) || (/\bshould\b/i.test(shape) && !ACTS_FIRST.test(shape));
  const onlyLooks = isStated && !ABLE.test(shape);
  const from = onlyLooks ? 0 : shape.search(EXPECTS);
  const claim = from < 0 ? "" : shape.slice(from);
  const quoted = from < 0 ? [] : quotes.slice(quotes.length - (claim.split(SLOT).length - 1));
  // A table's first row may name its columns in the tester's words, and not the app's.
  const cells = onlyLooks ? table.slice(table.length > 1 && table[0]!.length > 1 ? 1 : 0).flat() : [];
  return {
    onlyLooks,
    texts: [...quoted, ...(claim.match(AMOUNT) ?? []), ...cells].filter((each) =>
      /^[^$]*[\p{L}\p{N}]|^\$\d/u.test(each),
    ),
    mayDeny: DENIES.test(claim) || ENDS.test(claim) || !ENGLISH.test(shape),
  };
}
