import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync } from "node:fs";
import { diff3Merge } from "node-diff3";
import { UsageError, messageOf } from "../base/errors.js";
import { portablePath } from "../base/paths.js";
import { writeOutput } from "../base/write-output.js";
import { isScript } from "../journeys/discover.js";
import { featureFormat } from "./formats/feature.js";
import type { Block, Format } from "./formats/format.js";
import { stepFileFormat } from "./formats/step-file.js";
import { inProject, isFeature } from "./project.js";

/** A journey's text with the studio's changes in it, and the place that the app has reached in it. */
export class Draft {
  blocks: Block[] = [];
  /** How many blocks the app has been through. */
  cursor = 0;
  /** Goes up with each change of the text. */
  version = 0;
  whyReadOnly?: string;
  /** An editor has changed lines that the studio has changed too. */
  hasConflict = false;
  #text = "";
  /** What the file held when the two were last in step. */
  #base?: string;
  #undone: string[] = [];
  #earlier: string[] = [];
  readonly #format?: Format;

  /** With a `text`, the file is still to be written. `nth` says which scenario of a plain-language file it is. */
  constructor(
    readonly file: string,
    readonly nth = 0,
    text?: string,
  ) {
    this.#format = isFeature(file) ? featureFormat(nth) : isScript(file) ? stepFileFormat(file) : undefined;
    this.#base = text === undefined ? readFileSync(file, "utf8") : undefined;
    this.#take(text ?? this.#base!);
  }

  get text(): string {
    return this.#text;
  }

  get isSaved(): boolean {
    return this.#text === this.#base;
  }

  get canUndo(): boolean {
    return this.#earlier.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  sourceOf({ start, end }: Block): string {
    return this.#text.slice(start, end);
  }

  /** Throws a UsageError, and changes nothing, if the result would not parse. An `amend` is undone with the last change. */
  change(edit: (text: string, format: Format) => string, amend = false): void {
    if (this.whyReadOnly) throw new UsageError(`The journey cannot be changed here. ${this.whyReadOnly}`);
    const text = edit(this.#text, this.#format!);
    this.#format!.blocksOf(text);
    if (!amend) this.#earlier.push(this.#text);
    this.#undone = [];
    this.#take(text);
  }

  undo(): void {
    this.#travel(this.#earlier, this.#undone);
  }

  redo(): void {
    this.#travel(this.#undone, this.#earlier);
  }

  /** Takes in what an editor has saved, and tells whether there was anything. */
  follow(): boolean {
    const theirs = existsSync(this.file) ? readFileSync(this.file, "utf8") : this.#base;
    const hadConflict = this.hasConflict;
    const merged = theirs === this.#base ? undefined : merge(this.#text, this.#base ?? "", theirs!);
    this.hasConflict = theirs !== this.#base && merged === undefined;
    if (merged === undefined) return this.hasConflict !== hadConflict;
    this.#startFrom(theirs!, merged);
    return true;
  }

  /** Gives up the studio's changes. */
  discard(): void {
    const theirs = readFileSync(this.file, "utf8");
    this.#startFrom(theirs, theirs);
  }

  save(): void {
    this.follow();
    if (this.hasConflict)
      throw new UsageError(`Nothing was saved: an editor has changed the same lines of ${portablePath(this.file)}.`);
    if (!this.isSaved || !existsSync(this.file)) writeOutput(inProject(this.file), this.#text);
    this.#base = this.#text;
  }

  /** To undo past this would undo the editor's change too. */
  #startFrom(base: string, text: string): void {
    this.#base = base;
    this.hasConflict = false;
    this.#earlier = [];
    this.#undone = [];
    this.#take(text);
  }

  #travel(from: string[], to: string[]): void {
    const text = from.pop();
    if (text === undefined) return;
    to.push(this.#text);
    this.#take(text);
  }

  #take(text: string): void {
    const before = this.blocks.map((block) => this.sourceOf(block));
    this.#text = text;
    this.version++;
    try {
      if (!this.#format) throw new UsageError("The studio edits .ts and .feature files.");
      if (existsSync(this.file) && !isUtf8(readFileSync(this.file))) throw new UsageError("It is not saved as UTF-8.");
      this.blocks = this.#format.blocksOf(text);
      this.whyReadOnly = undefined;
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      this.blocks = [];
      this.whyReadOnly = messageOf(error);
      return;
    }
    this.cursor = movedCursor(
      before,
      this.blocks.map((block) => this.sourceOf(block)),
      this.cursor,
    );
  }
}

/** Where a place among some blocks is once they have changed. One in a part that was replaced keeps its number. */
export function movedCursor(before: readonly string[], after: readonly string[], cursor: number): number {
  const most = Math.min(before.length, after.length);
  let head = 0;
  while (head < most && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < most - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (before.length > 0 && cursor <= head) return cursor;
  return before.length > 0 && cursor >= before.length - tail
    ? cursor + after.length - before.length
    : Math.min(cursor, after.length - tail);
}

/** Nothing if both have changed the same lines. */
function merge(ours: string, base: string, theirs: string): string | undefined {
  const lines = (text: string): string[] => text.split(/(?<=\n)/);
  const regions = diff3Merge(lines(ours), lines(base), lines(theirs), { excludeFalseConflicts: true });
  return regions.some(({ conflict }) => conflict) ? undefined : regions.flatMap(({ ok }) => ok).join("");
}
