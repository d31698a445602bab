import type { Nodes, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";

/** A Markdown document, flattened to what matters for a journey. Text is as written, markup and all. */
export type Piece = { line: number } & (
  | { kind: "heading"; text: string; depth: number }
  | { kind: "item"; text: string; number?: number; isNested: boolean }
  /** `inItem` is set for what follows an item's first paragraph. */
  | { kind: "prose"; text: string; inItem: boolean }
  | { kind: "table"; rows: { line: number; cells: string[] }[]; inItem: boolean }
  | { kind: "code"; text: string }
);

/** Also as Markdown does not allow it: with no space after the number, or as a word processor's bullet. */
const MARKER = /^(?:(?:step\s*)?\(?(\d+)(?:[.)](?!\d)|(?<=step\s*\d+)\s*[:–-])\s*|[•·◦▪–]\s*|[-*+]\s+)/i;
const EXPECTED = /^\W*expect(?:ed)?(?: (?:result|outcome)s?)?[*_]*\s*:/i;

export function piecesOf(source: string): Piece[] {
  const raw = ({ position }: Nodes): string => source.slice(position!.start.offset, position!.end.offset);
  const visit = (node: RootContent, depth: number): Piece[] => {
    const line = node.position!.start.line;
    switch (node.type) {
      case "heading":
        return [{ kind: "heading", line, depth: node.depth, text: node.children.map(raw).join("") }];
      case "list":
        return node.children.flatMap((item) => {
          const [first, ...rest] = item.children.flatMap((child) => visit(child, depth + 1));
          const number = node.ordered ? parseInt(raw(item)) : undefined;
          if (first?.kind !== "prose") return first ? [first, ...rest] : [];
          return [{ kind: "item", line: first.line, text: first.text, number, isNested: depth > 0 }, ...rest];
        });
      case "code":
        // Steps that were indented too far are code to a parser.
        if (!/^\s*(```|~~~)/.test(raw(node))) return linesOf(node.value, line, depth > 0);
        return [{ kind: "code", line, text: node.value }];
      case "paragraph":
        return linesOf(raw(node), line, depth > 0);
      case "blockquote":
        return linesOf(raw(node).replaceAll(/^\s*>+/gm, ""), line, false);
      case "html":
        return linesOf(
          raw(node).replaceAll(/<!--[^]*?-->|<\/?(?!kbd)\w[^>]*>/g, (tag) => tag.replaceAll(/[^\n]/g, "")),
          line,
          depth > 0,
        );
      default:
        return [];
    }
  };
  return fromMarkdown(source).children.flatMap((node) => visit(node, 0));
}

/** A paragraph's lines. In a list item, a line goes on with the one before unless it clearly starts anew. */
function linesOf(paragraph: string, first: number, inItem: boolean): Piece[] {
  const pieces: Piece[] = [];
  for (const [at, written] of paragraph.split("\n").entries()) {
    const text = written.trim().replace(/\\$/, "");
    const line = first + at;
    const last = pieces.at(-1);
    const marker = MARKER.exec(text);
    if (text === "") continue;
    if (text.startsWith("|")) {
      const cells = text
        .replaceAll(/^\||(?<!\\)\|$/g, "")
        .split(/(?<!\\)\|/)
        .map((cell) => cell.trim().replaceAll("\\|", "|"));
      const rows = cells.every((cell) => /^:?-+:?$/.test(cell)) ? [] : [{ line, cells }];
      if (last?.kind === "table") last.rows.push(...rows);
      else pieces.push({ kind: "table", line, rows, inItem });
    } else if (marker && !(inItem && at === 0)) {
      const number = marker[1] === undefined ? undefined : Number(marker[1]);
      pieces.push({ kind: "item", line, text: text.slice(marker[0].length), number, isNested: false });
    } else if (inItem && last?.kind === "prose" && !EXPECTED.test(text) && !startsAnew(last.text, text)) {
      last.text += ` ${text}`;
    } else {
      pieces.push({ kind: "prose", line, text, inItem });
    }
  }
  return pieces;
}

function startsAnew(before: string, text: string): boolean {
  const isInQuotes = (before.match(/["“”]/g) ?? []).length % 2 === 1;
  return (
    !isInQuotes &&
    (/^(\*\*(given|when|then|and|but|[^*]*:)|\*\*[^*]*\*\*:|→|=>|->|(i|then)\s)/i.test(text) ||
      (/[."”]$/.test(before) && /^\p{Lu}\p{Ll}/u.test(text)))
  );
}
