import { parseSync, type Node, type ObjectExpression, type ObjectProperty, type Program } from "oxc-parser";
import { UsageError } from "../../base/errors.js";

export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** A step file's text and its syntax tree. */
export class Syntax {
  readonly program: Program;
  /** Every node, the outer before the inner. */
  readonly nodes: Node[] = [];

  constructor(
    readonly file: string,
    readonly text: string,
  ) {
    const { program, errors } = parseSync(file, text, { preserveParens: false });
    if (errors[0]) throw new UsageError(`${file} could not be parsed: ${errors[0].message}`);
    this.program = program;
    const visit = (value: unknown): void => {
      if (typeof value !== "object" || value === null) return;
      if ("type" in value && "start" in value) this.nodes.push(value as Node);
      for (const child of Object.values(value)) visit(child);
    };
    visit(program);
  }

  lineOf({ start }: Node): number {
    return this.text.slice(0, start).split("\n").length;
  }

  /** The spaces that start the node's line, and the node's column. */
  marginOf({ start }: Node): { indent: string; column: number } {
    const before = this.text.slice(this.text.lastIndexOf("\n", start - 1) + 1, start);
    return { indent: /^[ \t]*/.exec(before)![0], column: before.length };
  }

  textOf({ start, end }: Node): string {
    return this.text.slice(start, end);
  }

  uses(name: string): number {
    const keys = new Set(
      this.nodes.flatMap((node) => (node.type === "Property" && !node.shorthand ? [node.key as Node] : [])),
    );
    const own = this.nodes.filter((node) => node.type === "Identifier" && node.name === name && !keys.has(node));
    return new Set(own.map(({ start }) => start)).size;
  }

  /** The value that a name is declared with, if that is done once. */
  valueOf(name: string): Node | undefined {
    const declared = this.nodes
      .filter((node) => node.type === "VariableDeclarator")
      .filter(({ id }) => id.type === "Identifier" && id.name === name);
    return declared.length === 1 ? (declared[0]!.init ?? undefined) : undefined;
  }

  edited(edits: readonly Edit[]): Syntax {
    const eol = this.text.includes("\r\n") ? "\r\n" : "\n";
    const text = edits
      .toSorted((a, b) => b.start - a.start)
      .reduce(
        (all, edit) => all.slice(0, edit.start) + edit.text.replaceAll(/\r?\n/g, eol) + all.slice(edit.end),
        this.text,
      );
    return new Syntax(this.file, text);
  }
}

/** The object in `{ ... }`, `Step({ ... })` or `Cand({ ... })`. */
export function objectIn(node: Node | null | undefined): ObjectExpression | undefined {
  if (node?.type === "TSAsExpression" || node?.type === "TSSatisfiesExpression") return objectIn(node.expression);
  const isOurs = node?.type === "CallExpression" && /^(Step|Cand)$/.test(nameOf(node.callee) ?? "");
  const inner = isOurs ? node.arguments[0] : node;
  return inner?.type === "ObjectExpression" ? inner : undefined;
}

export function propertyOf({ properties }: ObjectExpression, key: string): ObjectProperty | undefined {
  return properties.filter((each) => each.type === "Property").findLast((each) => nameOf(each.key) === key);
}

export function nameOf(node: Node): string | undefined {
  if (node.type === "MemberExpression") return nameOf(node.property);
  return node.type === "Identifier" ? node.name : node.type === "Literal" ? String(node.value) : undefined;
}
