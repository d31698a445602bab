import { isNever, isWanted, quoteWithNo, type TaggedCue } from "../../evidence/cues/kinds.js";
import { isInText } from "../../evidence/text/match.js";
import type { View } from "../../evidence/view.js";
import { claimsOf, earlierQuery, unwantedQuery } from "../assertions/cues.js";
import { textShows } from "../assertions/text.js";
import { capturedVariable, type Literals } from "../literals.js";
import { patternsOf, unwantedPattern } from "../patterns.js";
import { NotCarried, type Query } from "../query.js";
import type { PageState } from "./page-state.js";
import type { Assertion } from "./statement.js";

/** Playwright waits 5 s, which is about what a step's tries come to. */
const USUAL_WAIT_MS = 6000;

/** A dialog of the browser's that is open, and which of its act's dialogs it is. */
export interface OpenDialog {
  message: string;
  index: number;
}

/** Writes a journey's cues as assertions. What it cannot write, it names. */
export class CueWriter {
  /** By `quoteWithNo`: what was learnt of an unwanted cue while it still showed. */
  readonly #earlier = new Map<string, Query | NotCarried>();
  /** By the same: the variable that ends the watch for a `never()` cue. */
  readonly #watches = new Map<string, string>();
  #watchCount = 0;

  constructor(
    private readonly literals: Literals,
    private readonly leaveOut: (what: string, why: string) => void,
  ) {}

  async noteBefore(cues: readonly TaggedCue[], state: PageState, view: View): Promise<void> {
    this.#earlier.clear();
    for (const cue of cues.filter((each) => !isWanted(each))) {
      const found = await earlierQuery(cue, state, view).catch((error: unknown) => {
        if (error instanceof NotCarried) return error;
        throw error;
      });
      if (found) this.#earlier.set(quoteWithNo(cue), found);
    }
  }

  /** What is wanted comes first, since an absence holds too while the page has yet to answer. */
  async assertions(
    cues: readonly TaggedCue[],
    seen: PageState | OpenDialog | undefined,
    view: View,
    waitMs = 0,
  ): Promise<Assertion[]> {
    const assertions: Assertion[] = [];
    const options = { timeout: waitMs > USUAL_WAIT_MS ? waitMs : undefined };
    for (const cue of [...cues.filter(isWanted), ...cues.filter((each) => !isWanted(each) && !isNever(each))]) {
      await this.#carry(cue, async () => {
        if (!seen || "message" in seen) return void assertions.push(this.#ofDialog(cue, seen));
        if (!view.meets(cue)) throw new NotCarried("the judge passed the step without it");
        const earlier = this.#earlier.get(quoteWithNo(cue));
        if (earlier instanceof NotCarried) throw earlier;
        const leaveOut = (why: string): void => this.leaveOut(`part of ${quoteWithNo(cue)}`, why);
        for (const { query, matcher, args } of await claimsOf(cue, { state: seen, view, earlier, leaveOut }))
          assertions.push({
            subject: this.literals.of(query),
            matcher: `${matcher}(${this.literals.list([...args, options])})`,
          });
      });
    }
    return assertions;
  }

  /** The lines that keep each pattern's text for later steps. */
  async captures(
    patterns: Record<string, RegExp>,
    cues: readonly TaggedCue[],
    state: PageState,
    view: View,
  ): Promise<string[]> {
    const lines: string[] = [];
    for (const [name, text] of Object.entries(patterns)) {
      const cue = cues.find(({ written }) => written instanceof RegExp && String(written) === String(text))!;
      await this.#carry(cue, async () => {
        const places = view.placesOf(cue);
        const { query, matcher } = await textShows({ text }, { state, view, places, leaveOut: () => undefined });
        const read = `await ${this.literals.of(query)}.${matcher === "toHaveValue" ? "inputValue" : "innerText"}()`;
        lines.push(`${capturedVariable(name)} = capture(${read}, ${this.literals.of(patternsOf(text)[0])});`);
      });
    }
    return lines;
  }

  /** The lines that start to watch for each of these that is not watched yet. */
  async watch(cues: readonly TaggedCue[], state: PageState, view: View): Promise<string[]> {
    const lines: string[] = [];
    for (const cue of cues.filter((each) => !this.#watches.has(quoteWithNo(each)))) {
      this.#watches.set(quoteWithNo(cue), "");
      await this.#carry(cue, async () => {
        const query = this.literals.of((await unwantedQuery(cue, { state, view })).visible);
        const variable = `endWatch${++this.#watchCount}`;
        this.#watches.set(quoteWithNo(cue), variable);
        lines.push(`${variable} = watchFor(${query});`);
      });
    }
    return lines;
  }

  /** The lines that end each watch but for these cues. The first goes on for `ms`. */
  endWatches(kept: readonly TaggedCue[], ms?: number): string[] {
    const ended = [...this.#watches].filter(([key]) => !kept.map(quoteWithNo).includes(key));
    for (const [key] of ended) this.#watches.delete(key);
    return ended
      .filter(([, variable]) => variable)
      .map(([, variable], at) => `await ${variable}(${(at === 0 && ms) || ""});`);
  }

  #ofDialog(cue: TaggedCue, dialog?: OpenDialog): Assertion {
    const text = cue.kind === "text" || cue.kind === "placedText" ? cue.text : undefined;
    if (!dialog || text === undefined || (isWanted(cue) && !isInText(dialog.message, text)))
      throw new NotCarried("a dialog or list of the browser's is open then, and of that a spec sees only the message");
    const subject = `messages[${dialog.index}]`;
    if (text === dialog.message) return { subject, matcher: `toBe(${this.literals.of(text)})` };
    return { subject, matcher: `${isWanted(cue) ? "" : "not."}toMatch(${this.literals.of(unwantedPattern(text))})` };
  }

  async #carry(cue: TaggedCue, write: () => Promise<void>): Promise<void> {
    try {
      await write();
    } catch (error) {
      if (!(error instanceof NotCarried)) throw error;
      this.leaveOut(`the cue for ${quoteWithNo(cue)}`, error.message);
    }
  }
}
