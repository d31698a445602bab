import type { ArrayExpression, Node } from "oxc-parser";
import { withImports } from "../../author/heal/edit.js";
import { Syntax, nameOf, objectIn, propertyOf } from "../../author/heal/syntax.js";
import { describe } from "../../author/write/describe.js";
import { Code, Source, codeOf, print } from "../../author/write/source.js";
import { UsageError } from "../../base/errors.js";
import type { Cue } from "../../dsl/cues.js";
import * as dsl from "../../index.js";
import { cutOut, indentAt, lineStart, spliced, type Block, type Format } from "./format.js";

/** A step needs a postcondition until it has a cue. */
const NO_CUE_YET = "The app has taken the input.";
const COMMENTS_ABOVE = /(?<=\n[ \t]*)(?:\/\/.*\r?\n[ \t]*)+$/;

/** A step file whose `STEPS` are written out as a list. */
export function stepFileFormat(file: string): Format {
  const read = (text: string): Steps => new Steps(new Syntax(file, text));
  return {
    blocksOf: (text) => read(text).blocks,

    withActions(text, at, actions) {
      const source = new Source();
      const step = { goal: `${describe(actions)}.`, actions: source.actions(actions), done: NO_CUE_YET };
      return read(text).inserted(at, source.call("Step", step), source);
    },

    withCue: (text, at, cue) => read(text).withCue(at, cue),

    withExit: (text, at) => read(text).withExit(at),

    without(text, at) {
      const { start, end } = read(text).blocks[at]!;
      return cutOut(text, start, end + (/^\s*,/.exec(text.slice(end))?.[0].length ?? 0));
    },

    afterEdit(text) {
      const syntax = new Syntax(file, text);
      const called = syntax.nodes.flatMap((node) =>
        node.type === "CallExpression" && node.callee.type === "Identifier" ? [node.callee.name] : [],
      );
      const isOwn = (name: string): boolean =>
        syntax.nodes.some((node) => "id" in node && node.id?.type === "Identifier" && node.id.name === name);
      return withImports(syntax, syntax, new Set(called.filter((name) => name in dsl && !isOwn(name)))).text;
    },
  };
}

class Steps {
  readonly blocks: Block[];
  readonly #list: ArrayExpression;
  readonly #elements: Node[];

  constructor(private readonly syntax: Syntax) {
    let list = syntax.valueOf("STEPS");
    while (list?.type === "TSAsExpression" || list?.type === "TSSatisfiesExpression") list = list.expression;
    if (list?.type !== "ArrayExpression") throw new UsageError("Its STEPS are not written out as a list.");
    this.#list = list;
    this.#elements = list.elements.filter((each) => each !== null);
    this.blocks = this.#elements.map((node, at) => this.#blockOf(node, this.#elements[at - 1]?.end ?? list.start));
  }

  inserted(at: number, step: Code, source: Source): string {
    const { text } = this.syntax;
    const { start, end } = this.#list;
    const margin = indentAt(text, start);
    const [first] = this.blocks;
    const isOnOwnLine = first && lineStart(text, first.start) > start;
    const indent = isOnOwnLine ? indentAt(text, first.start) : `${margin}  `;
    const code = print(step, indent);
    const next = this.blocks[at];
    if (next) return this.#edited(next.start, next.start, `${code},\n${indent}`, source);

    const lastEnd = this.blocks.at(-1)?.end ?? start + 1;
    const tail = text.slice(lastEnd, end - 1).trimEnd();
    const comma = first && !/^\s*,/.test(tail) ? "," : "";
    const closing = text.slice(lastEnd + tail.length, end).includes("\n") ? "" : `\n${margin}`;
    return this.#edited(lastEnd, lastEnd + tail.length, `${comma}${tail}\n${indent}${code},${closing}`, source);
  }

  withCue(at: number, written: Cue): string {
    const source = new Source();
    const cue = codeOf(source.cue(written));
    const step = objectIn(this.#elements[at - 1]);
    const cues = step && propertyOf(step, "cues")?.value;
    if (!step || (cues && cues.type !== "ArrayExpression"))
      return this.inserted(at, source.call("Step", { goal: "Look at the screen.", cues: [cue] }), source);
    const last = cues?.elements.at(-1);
    if (last) return this.#edited(last.end, last.end, `${this.#gapBefore(last)}${print(cue, "", -Infinity)}`, source);
    const property = print(new Code("cues: [", [cue], "]"), "", -Infinity);
    const done = propertyOf(step, "done");
    const replaced = cues ? propertyOf(step, "cues") : done && nameOf(done.value) === NO_CUE_YET && done;
    if (replaced) return this.#edited(replaced.start, replaced.end, property, source);
    const before = step.properties.at(-1)!;
    return this.#edited(before.end, before.end, this.#gapBefore(before) + property, source);
  }

  withExit(at: number): string {
    const { start, end } = propertyOf(objectIn(this.#elements[at - 1])!, "done")!;
    return spliced(this.syntax.text, start, end, "exits: true");
  }

  /** What parts a new item from this one, in the manner of its list. */
  #gapBefore({ start }: Node): string {
    const { text } = this.syntax;
    const before = text.slice(lineStart(text, start), start);
    return before.trim() === "" ? `,\n${before}` : ", ";
  }

  #edited(start: number, end: number, part: string, source: Source): string {
    const after = new Syntax(this.syntax.file, spliced(this.syntax.text, start, end, part));
    return withImports(after, after, source.used).text;
  }

  #blockOf(node: Node, earliest: number): Block {
    const { syntax } = this;
    const comments = COMMENTS_ABOVE.exec(syntax.text.slice(earliest, node.start))?.[0] ?? "";
    const step = objectIn(node);
    const goal = step && propertyOf(step, "goal")?.value;
    const cues = step && propertyOf(step, "cues")?.value;
    const listed = cues?.type === "ArrayExpression" ? cues.elements : [cues];
    return {
      start: node.start - comments.length,
      end: node.end,
      title: goal?.type === "Literal" ? String(goal.value) : syntax.textOf(goal ?? node),
      details: listed.flatMap((cue) => (cue ? syntax.textOf(cue) : [])),
    };
  }
}
