import type { Node } from "oxc-parser";
import { Syntax, nameOf } from "../../author/heal/syntax.js";
import { Source, codeOf, print } from "../../author/write/source.js";
import { UsageError } from "../../base/errors.js";
import type { Cue } from "../../dsl/cues.js";

const LOOKS_LIKE_CODE = /^(["'{]|\/.+\/[a-z]*$|(absent|never)\()/;

/** A cue or a target that was typed: as a step file writes it, or else as plain text. None of it is run. */
export function valueOfSource(typed: string): unknown {
  const text = typed.trim();
  if (!LOOKS_LIKE_CODE.test(text)) return text;
  const [statement, more] = new Syntax("That", `(${text})`).program.body;
  if (statement?.type !== "ExpressionStatement" || more) throw notPlain();
  return valueOf(statement.expression);
}

/** A cue or a target as a step file writes it, on one line. */
export function sourceOf(value: unknown): string {
  return print(codeOf(new Source().cue(value as Cue)), "", -Infinity);
}

function valueOf(node: Node | null): unknown {
  if (node?.type === "Literal") return node.value;
  if (node?.type === "UnaryExpression" && node.operator === "-") return -Number(valueOf(node.argument));
  if (node?.type === "ArrayExpression") return node.elements.map(valueOf);
  if (node?.type === "CallExpression") {
    const name = nameOf(node.callee) ?? "";
    if (/^(absent|never)$/.test(name) && node.arguments.length === 1) return { [name]: valueOf(node.arguments[0]!) };
  }
  if (node?.type !== "ObjectExpression") throw notPlain();
  const entries = node.properties.map((each) => {
    if (each.type !== "Property" || each.computed) throw notPlain();
    return [nameOf(each.key), valueOf(each.value)];
  });
  return Object.fromEntries(entries) as object;
}

function notPlain(): UsageError {
  return new UsageError('Give a text, a /pattern/, an object such as { role: "button", name: "Save" }, or absent(…).');
}
