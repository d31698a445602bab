/** Characters that OCR takes for each other. The first of each group stands for the rest. */
const LOOKALIKES = ["o0", "l1i|!/\\[]j", "s5$", "z2", "b86", "g9q", "a@", "'`\"‘’“”", "-_–—~", ".,:;", "({<", ")}>"];
const FOLDED = new Map(LOOKALIKES.flatMap((group) => [...group].map((char) => [char, group[0]!] as const)));

/** Below this length, a near match would mask ordinary words all over the screen. */
const SHORTEST_NEAR = 6;
/** The share of a secret's characters that may be misread. Strings of punctuation read far worse than words. */
const MISREAD_SHARE = 0.35;
/** A field may show only part of a secret. A run of this many of its characters is masked alone. */
const TELLING_RUN = 8;

/** A range of indexes; `end` is past its last. */
export type Span = [start: number, end: number];

/** Where a text holds the secret, a misreading of it, or a telling part of it. Spacing and case are ignored. */
export function nearSpans(text: string, secret: string): Span[] {
  const haystack = fold(text);
  const needle = fold(secret).chars;
  if (needle.length === 0) return [];
  const allowed = needle.length < SHORTEST_NEAR ? 0 : Math.floor(needle.length * MISREAD_SHARE);
  return [...approximate(haystack.chars, needle, allowed), ...sharedRuns(haystack.chars, needle)].map(
    ([start, end]) => [haystack.at[start]!, haystack.at[end - 1]! + 1],
  );
}

/** The text with look-alikes merged and spaces dropped, and the index that each character came from. */
function fold(text: string): { chars: string; at: number[] } {
  let chars = "";
  const at: number[] = [];
  for (let index = 0; index < text.length; index++) {
    const char = text[index]!.normalize("NFD").toLowerCase()[0]!;
    if (/[\s\p{M}]/u.test(char)) continue;
    chars += FOLDED.get(char) ?? char;
    at.push(index);
  }
  return { chars, at };
}

/** Sellers' algorithm: the closest match in each stretch of text that is within `allowed` edits of the needle. */
function approximate(text: string, needle: string, allowed: number): Span[] {
  const cost = Array.from({ length: needle.length + 1 }, (_, row) => row);
  const from = cost.map(() => 0);
  const found: { span: Span; edits: number }[] = [];
  for (let end = 1; end <= text.length; end++) {
    let diagonalCost = 0;
    let diagonalFrom = end - 1;
    from[0] = end;
    for (let row = 1; row <= needle.length; row++) {
      let best = diagonalCost + (text[end - 1] === needle[row - 1] ? 0 : 1);
      let bestFrom = diagonalFrom;
      diagonalCost = cost[row]!;
      diagonalFrom = from[row]!;
      if (diagonalCost + 1 < best) {
        best = diagonalCost + 1;
        bestFrom = diagonalFrom;
      }
      if (cost[row - 1]! + 1 < best) {
        best = cost[row - 1]! + 1;
        bestFrom = from[row - 1]!;
      }
      cost[row] = best;
      from[row] = bestFrom;
    }
    const edits = cost[needle.length]!;
    if (edits > allowed) continue;
    const match = { span: [from[needle.length]!, end] as Span, edits };
    const previous = found.at(-1);
    const samePlace = previous && match.span[0] - previous.span[0] <= allowed;
    if (!samePlace) found.push(match);
    else if (edits <= previous.edits) found[found.length - 1] = match;
  }
  return found.map(({ span }) => span);
}

function sharedRuns(text: string, needle: string): Span[] {
  const spans: Span[] = [];
  for (let start = 0; start + TELLING_RUN <= text.length; start++) {
    if (needle.includes(text.slice(start, start + TELLING_RUN))) spans.push([start, start + TELLING_RUN]);
  }
  return spans;
}
