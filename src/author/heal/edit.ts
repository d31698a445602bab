import type { Node, ObjectExpression } from "oxc-parser";
import { UsageError } from "../../base/errors.js";
import { escapeRegExp } from "../../base/text.js";
import type { ValidStep } from "../../dsl/valid.js";
import { describe } from "../write/describe.js";
import { Code, Source, codeOf, print } from "../write/source.js";
import { candOf } from "../write/step-file.js";
import type { Mend } from "./mend.js";
import { Syntax, nameOf, objectIn, propertyOf, type Edit } from "./syntax.js";

/** One step in the text of a step file. An edit leaves every other byte as it is. */
export class WrittenStep {
  readonly #syntax: Syntax;
  readonly #object: ObjectExpression;

  /** Throws a UsageError if the step is not written out there. */
  constructor(
    file: string,
    text: string,
    private readonly step: ValidStep,
  ) {
    const syntax = (this.#syntax = new Syntax(file, text));
    const stepsIn = (nodes: Node[]): ObjectExpression[] => nodes.flatMap((node) => objectIn(node) ?? []).filter(isStep);
    const here = stepsIn(
      syntax.nodes.filter((node) => node.type === "CallExpression" && syntax.lineOf(node) === step.place?.line),
    );
    // A step that a helper makes is not written at its place, and is known by its goal.
    const titled = (here.length > 0 ? here : stepsIn(syntax.nodes)).filter(
      (object) => nameOf(propertyOf(object, "goal")?.value ?? object) === step.goal,
    );
    const found = [...new Set(titled.length > 0 ? titled : here)];
    if (found.length !== 1)
      throw new UsageError(
        `The step "${step.goal}" is not written out once in ${file} as Step({ goal, cands, ... }), so it cannot be edited.`,
      );
    this.#object = found[0]!;
  }

  /** The file's text with the step mended. */
  mended({ cand, reworded }: Mend): string {
    const source = new Source();
    const edits = [...(cand ? this.#candEdits(cand, source) : []), ...this.#cueEdits(reworded, source)];
    return withImports(this.#syntax, this.#syntax.edited(edits), source.used).text;
  }

  #candEdits({ at, old, now }: NonNullable<Mend["cand"]>, source: Source): Edit[] {
    const syntax = this.#syntax;
    // A `does` that only listed the old actions would now mislead a judge.
    const fresh = { ...now, does: old.does === describe(old.actions) ? describe(now.actions) : now.does };
    const table = propertyOf(this.#object, "cands")?.value;
    if (!table) return this.#set(this.#object, "actions", source.actions(fresh.actions));
    const element = isPlainList(table) ? table.elements[at] : undefined;
    if (!element)
      return this.#set(
        this.#object,
        "cands",
        this.step.cands.with(at, fresh).map((each) => candOf(source, each)),
      );
    // A candidate that other steps use too stays as it is for them.
    const object = objectIn(
      element.type === "Identifier" && syntax.uses(element.name) === 2 ? syntax.valueOf(element.name) : element,
    );
    const changes = {
      actions: () => source.actions(fresh.actions),
      ...(fresh.does !== old.does && { does: () => fresh.does }),
      ...(fresh.when.length < old.when.length && { when: () => fresh.when.map((cue) => source.cue(cue)) }),
    };
    if (!object || Object.keys(changes).some((key) => !propertyOf(object, key)))
      return [this.#replace(element, candOf(source, fresh))];
    return Object.entries(changes).flatMap(([key, value]) => this.#set(object, key, value()));
  }

  #cueEdits(reworded: Mend["reworded"], source: Source): Edit[] {
    if (reworded.length === 0) return [];
    const { cues, done } = rewordedStep(this.step, reworded);
    const list = propertyOf(this.#object, "cues")?.value;
    const literals = reworded.map(({ old }) =>
      list && isPlainList(list)
        ? list.elements.find((each) => each?.type === "Literal" && each.value === old)
        : undefined,
    );
    const ofCues = literals.every(Boolean)
      ? literals.map((node, at) => this.#replace(node!, codeOf(reworded[at]!.now)))
      : this.#set(
          this.#object,
          "cues",
          cues.map((cue) => source.cue(cue)),
        );
    return [
      ...ofCues,
      ...(done === this.step.done || !propertyOf(this.#object, "done") ? [] : this.#set(this.#object, "done", done)),
    ];
  }

  #set(object: ObjectExpression, key: string, value: unknown): Edit[] {
    const { open, items, close } = codeOf(value);
    const code = new Code(`${key}: ${open}`, items, close);
    const property = propertyOf(object, key);
    if (property) return [this.#replace(property, code)];
    const { end } = object.properties.at(-1)!;
    return [{ start: end, end, text: `, ${print(code)}` }];
  }

  #replace(node: Node, code: Code): Edit {
    const { indent, column } = this.#syntax.marginOf(node);
    return { start: node.start, end: node.end, text: print(code, indent, column) };
  }
}

/** A step's postcondition in the new wording. */
export function rewordedStep({ cues, done }: ValidStep, reworded: Mend["reworded"]): Pick<ValidStep, "cues" | "done"> {
  return {
    cues: cues.map((cue) => reworded.find(({ old }) => old === cue)?.now ?? cue),
    done: reworded.reduce(
      (text, { old, now }) => text.replaceAll(new RegExp(`(?<=['"‘“])${escapeRegExp(old)}(?=['"’”])`, "gi"), () => now),
      done,
    ),
  };
}

function isStep(object: ObjectExpression): boolean {
  return Boolean(propertyOf(object, "cands") ?? (propertyOf(object, "goal") && propertyOf(object, "cues")));
}

function isPlainList(node: Node): node is Extract<Node, { type: "ArrayExpression" }> {
  return node.type === "ArrayExpression" && node.elements.every((each) => each && each.type !== "SpreadElement");
}

/** Imports what an edit needs from "cuestep", and no longer what only the old text used. */
export function withImports(before: Syntax, after: Syntax, needed: ReadonlySet<string>): Syntax {
  const isBound = (name: string): boolean =>
    after.nodes.some((node) => {
      if (node.type === "ImportSpecifier") return node.local.name === name;
      return (
        node.type === "ObjectPattern" &&
        node.properties.some((each) => each.type === "Property" && nameOf(each.value) === name)
      );
    });
  const missing = [...needed].filter((name) => !isBound(name));
  const imports = after.program.body.filter((node) => node.type === "ImportDeclaration");
  const ours = imports.find(
    ({ source, importKind, specifiers }) =>
      source.value === "cuestep" && importKind !== "type" && specifiers.every(({ type }) => type === "ImportSpecifier"),
  );
  const kept = (ours?.specifiers ?? []).filter(
    ({ local }) => after.uses(local.name) > 1 || before.uses(local.name) <= 1,
  );
  if (missing.length === 0 && kept.length === (ours?.specifiers.length ?? 0)) return after;
  const names = [...kept.map((node) => after.textOf(node)), ...missing];
  const sorted = names.sort(
    (a, b) => Number(a.startsWith("type ")) - Number(b.startsWith("type ")) || (a < b ? -1 : 1),
  );
  const text = `${print(
    new Code(
      "import {",
      sorted.map((name) => new Code(name)),
      '} from "cuestep"',
    ),
  )};`;
  const start = after.program.body[0]!.start;
  return after.edited([ours ? { start: ours.start, end: ours.end, text } : { start, end: start, text: `${text}\n` }]);
}
