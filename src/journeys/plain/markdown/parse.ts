import type { Looks } from "../../scenario.js";
import type { Fault, Knows, Parsed, Script, Sentence } from "../script.js";
import { frontMatterOf } from "../source.js";
import { halves, labelled, sectionNamed, sentenceIn, withoutMarkup, type Section } from "./inline.js";
import { piecesOf, type Piece } from "./pieces.js";

/** Among or after the steps, a line of prose with one of these is an instruction, and must not be passed over. */
const INSTRUCTS = /["“`]|\b(should|must|expect|verify|check|ensure|confirm)\b/i;
const TAGS = /(?<=^|\s)@[\w:.-]+/g;
const ABOUT = /^[*_]*(id|title|author|owner|priority|status|date|created|updated|version|component|type|ticket)[*_]*:/i;

/** What stands under one heading. */
interface Part {
  line: number;
  depth: number;
  title: string;
  tags: string[];
  preconditions: Sentence[];
  steps: Sentence[];
  /** Its numbers go on from the part before. */
  goesOn?: boolean;
}

export interface ParsedMarkdown extends Parsed {
  /** How the file looks, for one that was only found in a folder. */
  looks: Looks;
}

/** The journeys of a Markdown file: one for each heading that has steps under it. */
export function parseMarkdown(source: string, knows: Knows): ParsedMarkdown {
  const { body, title = "", tags, isJourney } = frontMatterOf(source);
  const reading = new Reading({ line: 1, depth: 0, title, tags, preconditions: [], steps: [] }, knows);
  for (const piece of piecesOf(body)) reading.take(piece);
  const scripts = scriptsOf(reading.parts, knows);
  const sentences = scripts.flatMap((script) => script.sentences);
  const said = sentences.map(({ text }) => text);
  const seems =
    said.some((text) => /["“`]/.test(text) && knows.isSentence(text)) || (reading.hasResults && said.length > 0);
  // A start sentence with a slip in it still says that the file is meant to be run.
  const namesApp =
    said.some((text) => /\bwindow\s+\W/i.test(text) && /\bwith\b/i.test(text)) || (seems && knows.hasApp);
  const looks = (isJourney ?? namesApp) ? "journey" : seems && isJourney === undefined ? "likely" : "notes";
  return { scripts, faults: reading.faults, looks };
}

class Reading {
  readonly parts: Part[];
  readonly faults: Fault[] = [];
  hasResults = false;
  #section?: Section;
  #last?: Sentence;

  constructor(
    top: Part,
    private readonly knows: Knows,
  ) {
    this.parts = [top];
  }

  get #part(): Part {
    return this.parts.at(-1)!;
  }

  take(piece: Piece): void {
    if (piece.kind === "heading") this.#heading(piece);
    else if (piece.kind === "table") this.#table(piece);
    else if (piece.kind === "code") this.#code(piece);
    else this.#text(piece);
  }

  #heading({ line, text, depth }: Extract<Piece, { kind: "heading" }>): void {
    const section = sectionNamed(text);
    if (section) return this.#enter(section);
    const title = withoutMarkup(text.replaceAll(TAGS, ""));
    this.parts.push({ line, depth, title, tags: tagsIn(text), preconditions: [], steps: [] });
    this.#enter(undefined);
    // "## Step 2: I click ..." is a step, and so is a last step that a line of dashes turned into a heading.
    const step = text.replace(/^(step\s*)?\d+\s*[.):]\s*/i, "");
    if (/["“`]/.test(step) && this.knows.isSentence(sentenceIn(step).text)) {
      this.#part.goesOn = true;
      this.#add(step, line, undefined);
    }
  }

  #enter(section: Section | undefined): void {
    this.#section = section;
    this.#last = undefined;
    this.hasResults ||= section === "expected";
  }

  #text(piece: Extract<Piece, { kind: "item" | "prose" }>): void {
    const { line, text } = piece;
    const part = this.#part;
    const label = labelled(text);
    const isInner = piece.kind === "item" ? piece.isNested : piece.inItem;
    if (/^[*_]*tags[*_]*:/i.test(text) || (text.startsWith("@") && text.replaceAll(TAGS, "").trim() === "")) {
      return void part.tags.push(
        ...(withoutMarkup(text)
          .replace(/^tags:/i, "")
          .match(/[^\s,@`]+/g) ?? []),
      );
    }
    if (label) {
      if (label.rest === "" || (!isInner && piece.kind === "prose" && label.section !== "notes"))
        this.#enter(label.section);
      if (label.rest !== "" && label.section !== "notes") this.#add(label.rest, line, label.section);
      return;
    }
    const isKnown = this.knows.isSentence(sentenceIn(halves(text)[0] ?? "").text);
    if (this.#section === "notes") {
      if (isKnown && piece.kind === "item")
        this.faults.push({ line, message: `This would be skipped, since it is among the notes: ${text}` });
      return;
    }
    if (piece.kind === "item") {
      if (ABOUT.test(text) && part.steps.length === 0) return;
      if (piece.number !== undefined && !isInner && part.steps.length === 0) part.goesOn = piece.number > 1;
      // Numbers that start again after a precondition are the steps, though nothing says so.
      const isAfterBullets = this.#section === "preconditions" && piece.number === 1 && part.preconditions.length > 0;
      if (!isInner && isAfterBullets) this.#enter("steps");
      return this.#add(text, line, this.#section);
    }
    const isFirstOfSection = this.#section !== undefined && this.#section !== "steps" && !this.#last;
    const isAmongSteps = part.steps.length > 0 && (isInner || this.#section === "expected" || INSTRUCTS.test(text));
    if ((isKnown && /["“`]|^i\s/i.test(text)) || isFirstOfSection || isAmongSteps) this.#add(text, line, this.#section);
  }

  #table({ rows, line, inItem }: Extract<Piece, { kind: "table" }>): void {
    const [head, ...others] = rows;
    const columns = (head?.cells ?? []).map(sectionNamed).map((each) => (each === "notes" ? undefined : each));
    if (!inItem && columns.includes("expected")) {
      this.hasResults = true;
      // The action's column goes by many names, but it stands before the result's.
      columns[columns.indexOf("expected") - 1] ??= "steps";
    }
    if (!inItem && columns.includes("steps")) {
      for (const row of others) {
        for (const [at, cell] of row.cells.entries()) {
          const texts = columns[at] && !/^[\d\s.)–-]*$/.test(cell) ? cell.split(/<br\s*\/?>/i) : [];
          for (const text of texts) this.#add(text, row.line, columns[at]);
        }
      }
    } else if (this.#last && !this.#last.table) {
      this.#last.table = rows.map(({ cells }) => cells.map((cell) => cell.replace(/^`(.*)`$/, "$1")));
    } else if (this.#section !== "notes" && (this.#section || this.#last)) {
      this.faults.push({ line, message: 'The table belongs to no sentence, and has no column "Step" or "Expected".' });
    }
  }

  #code({ text }: Extract<Piece, { kind: "code" }>): void {
    if (this.#last) this.#last.docString = text;
  }

  #add(written: string, line: number, section: Section | undefined): void {
    if (/^[*_]*(none|n\/a|-)[*_.]*$/i.test(written)) return;
    for (const [at, half] of halves(written).entries()) {
      const { words, text, keyword } = sentenceIn(half);
      const goesOn = keyword === "and" || keyword === "but" ? this.#last?.isOutcome : false;
      const isOutcome = section === "expected" || at > 0 || keyword === "then" || Boolean(goesOn);
      this.#last = { line, words, text, isOutcome };
      (section === "preconditions" ? this.#part.preconditions : this.#part.steps).push(this.#last);
    }
  }
}

function tagsIn(text: string): string[] {
  return (text.match(TAGS) ?? []).map((tag) => tag.slice(1));
}

/** A part with only preconditions is the background of those under it. Others are each a journey, or a chapter of one. */
function scriptsOf(parts: readonly Part[], knows: Knows): Script[] {
  const scripts: Script[] = [];
  const starts = (sentences: readonly Sentence[]): boolean => sentences.some(({ text }) => knows.isStart(text));
  let above: Part[] = [];
  const unused = new Set<Part>();
  for (const part of parts) {
    // A title may be followed by headings of its own depth, so only a part with steps gives way to its sibling.
    above = above.filter(
      ({ depth, steps, preconditions }) =>
        depth < part.depth ||
        (steps.length === 0 && preconditions.length > 0 && depth === part.depth && !starts(part.preconditions)),
    );
    const last = scripts.at(-1);
    const own = [...part.preconditions, ...part.steps];
    const sentences = [...above.flatMap(({ preconditions }) => preconditions), ...own];
    if (part.steps.length === 0) {
      if (own.length > 0) unused.add(part);
    } else if (last && !starts(own) && (part.goesOn || (starts(last.sentences) && !starts(sentences)))) {
      last.sentences.push(...own);
    } else {
      const tags = [...above, part].flatMap((each) => each.tags);
      const title = [...above, part].findLast((each) => each.title)?.title ?? "";
      scripts.push({ line: part.line, title, tags, language: "en", sentences, faults: [] });
      for (const each of above) unused.delete(each);
    }
    above.push(part);
  }
  const alone = [...unused].map(({ line, title, tags, preconditions }) => ({
    line,
    title,
    tags,
    language: "en",
    sentences: preconditions,
    faults: [],
  }));
  return [...scripts, ...alone];
}
