import path from "node:path";
import { escapeRegExp } from "../base/text.js";
import { sourceFiles, type SourceTree } from "./source-files.js";

const MOST = { files: 5, inOneFile: 3, related: 2, words: 24, hitsOfAClue: 200 };
/** A place's neighbours are the lines this near. */
const NEAR_LINES = 4;
/** A file is left out unless its score is at least this share of the best. */
const LEAST_SHARE = 0.15;
const LONGEST_LINE = 1000;
/** A name in code that is called, or has a member taken. */
const USED_NAME = /([A-Za-z_]\w{2,})(?=\.\w|\(|::|->)/g;
const WORD = /[\p{L}\p{N}]+(?:[.'][\p{L}\p{N}]+)*/gu;

export interface Place {
  file: string;
  line: number;
  /** The part of the clue that is there. */
  text: string;
}

interface Hit extends Place {
  words: number;
  worth: number;
  /** Its line, then the lines around it. */
  around: [string, string];
}

interface Sought {
  text: string;
  weight: number;
  words: RegExpExecArray[];
  /** Those with the most words in a row so far, after any with fewer in likelier files. */
  hits: Hit[];
}

/**
 * Finds where texts from the screen are written in the source. A text is often put together, as in
 * `"Last opened by " + user`, so each is looked for by its longest run of words that any file has.
 */
export async function searchSource(
  tree: SourceTree,
  clues: readonly { text: string; weight: number }[],
): Promise<{ sources: Place[]; related: string[]; users: string[] }> {
  const sought = clues
    .map((clue): Sought => ({ ...clue, words: [...clue.text.matchAll(WORD)].slice(0, MOST.words), hits: [] }))
    .filter(({ text }) => /\p{L}{2}/u.test(text));
  if (sought.length === 0) return { sources: [], related: [], users: [] };
  const anyWord = new RegExp(
    sought
      .flatMap(({ words }) => words.map(([word]) => escapeRegExp(word)))
      .filter((word) => word.length > 1)
      .join("|"),
    "iu",
  );
  const byStem = new Map<string, string[]>();
  for await (const { file, text, worth } of sourceFiles(tree)) {
    const stem = stemOf(path.parse(file).name);
    byStem.set(stem, [...(byStem.get(stem) ?? []), file]);
    const lines = text.split(/\r\n?|\n/);
    for (const [at, written] of lines.entries()) {
      // Toolkits mark a mnemonic inside the word: "Save _As", "E&xit".
      const line =
        written.length > LONGEST_LINE ? "" : written.replaceAll(/[_&](?=\p{L})/gu, "").replaceAll(/\\[nt]/g, " ");
      if (!anyWord.test(line)) continue;
      const words = (line.match(WORD) ?? []).map((word) => word.toLowerCase());
      for (const clue of sought) {
        const run = longestRun(clue, words, line);
        const most = clue.hits.at(-1)?.words ?? 0;
        if (!run || run.words < most) continue;
        // A test may quote the whole text, where the app has only its template.
        if (run.words > most) clue.hits = clue.hits.filter((hit) => hit.worth > worth);
        const around: Hit["around"] = [
          written,
          lines.slice(Math.max(0, at - NEAR_LINES), at + NEAR_LINES + 1).join("\n"),
        ];
        if (clue.hits.length < MOST.hitsOfAClue) clue.hits.push({ file, line: at + 1, worth, around, ...run });
      }
    }
  }
  const hits = likeliest(sought);
  const code = [0, 1].flatMap((part) =>
    hits.flatMap(({ file, around, worth }) => (worth < hits[0]!.worth ? [] : { file, text: around[part]! })),
  );
  const named = code.flatMap(({ file, text }) =>
    [...text.matchAll(USED_NAME)].flatMap(([, name]) =>
      (byStem.get(stemOf(name!)) ?? []).filter((other) => path.extname(other) === path.extname(file)).slice(0, 1),
    ),
  );
  const related = [...new Set(named)].filter((file) => !hits.some((hit) => hit.file === file));
  return {
    sources: hits.map(({ file, line, text }) => ({ file, line, text })),
    related: related.slice(0, MOST.related),
    users: hits[0] ? await usersOf(hits[0], tree) : [],
  };
}

/** When a window never opens, its texts are in one file, and the fault is in another that should open it. */
async function usersOf(hit: Hit, tree: SourceTree): Promise<string[]> {
  const { name: own, ext } = path.parse(hit.file);
  const users: string[] = [];
  for await (const { file, text, worth } of sourceFiles(tree)) {
    if (worth < hit.worth || users.length === MOST.related) break;
    if (file === hit.file || path.extname(file) !== ext) continue;
    if (text.match(USED_NAME)?.some((name) => stemOf(name) === stemOf(own))) users.push(file);
  }
  return users;
}

function stemOf(name: string): string {
  return name.toLowerCase().replaceAll(/[-_]/g, "");
}

function longestRun({ text, words }: Sought, inLine: string[], line: string): Pick<Hit, "words" | "text"> | undefined {
  let best: Pick<Hit, "words" | "text"> | undefined;
  for (const [from, first] of words.entries()) {
    for (let at = inLine.indexOf(first[0].toLowerCase()); at >= 0; at = inLine.indexOf(inLine[at]!, at + 1)) {
      let count = 1;
      while (from + count < words.length && inLine[at + count] === words[from + count]![0].toLowerCase()) count++;
      const last = words[from + count - 1]!;
      const run = text.slice(first.index, last.index + last[0].length);
      // A word or two could be any code or comment, unless a string or an element starts or ends with them.
      const isTelling = count > 2 || (/\p{L}{2}/u.test(run) && isQuoted(run, line, count === 1));
      if (isTelling && count > (best?.words ?? 0)) best = { words: count, text: count === words.length ? text : run };
    }
  }
  return best;
}

function isQuoted(run: string, line: string, alone: boolean): boolean {
  const opens = "[\"'`>]\\W{0,2}";
  const closes = "\\W{0,4}[\"'`<{%$]";
  const text = escapeRegExp(run);
  return new RegExp(alone ? `${opens}${text}${closes}` : `${opens}${text}|${text}${closes}|[=:] *${text}\\W*$`).test(
    line,
  );
}

/** The best places of the best files. A clue that is in many files counts for less in each. */
function likeliest(sought: Sought[]): Hit[] {
  const scored = sought.flatMap(({ weight, words, hits }) => {
    const firsts = hits.filter(({ file }, at) => hits[at - 1]?.file !== file);
    const share = Math.max(
      1,
      firsts.reduce((sum, { worth }) => sum + worth, 0),
    );
    // Files come likeliest first. Once the app's own code has a text, a copy in a test or in another app is no lead.
    const leads = firsts.filter((hit) => !firsts.some((other) => other.worth > hit.worth && other.words >= hit.words));
    return leads.map((hit) => ({ hit, score: (weight * hit.worth * Math.sqrt(hit.words / words.length)) / share }));
  });
  const byFile = new Map<string, typeof scored>();
  for (const each of scored.sort((a, b) => b.score - a.score)) {
    const others = byFile.get(each.hit.file) ?? [];
    if (others.length < MOST.inOneFile && others.every(({ hit }) => hit.line !== each.hit.line))
      byFile.set(each.hit.file, [...others, each]);
  }
  // Each further place in a file adds half as much as the one before, so that one telling string beats many common ones.
  const scoreOf = (own: typeof scored): number => own.reduce((sum, { score }, at) => sum + score / 2 ** at, 0);
  const files = [...byFile.values()].sort((a, b) => scoreOf(b) - scoreOf(a)).slice(0, MOST.files);
  return files
    .filter((own) => scoreOf(own) >= LEAST_SHARE * scoreOf(files[0]!))
    .flat()
    .map(({ hit }) => hit);
}
