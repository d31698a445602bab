import path from "node:path";
import { press } from "../../dsl/actions.js";
import type { NeverCue } from "../../dsl/cues.js";
import type { Cand } from "../../dsl/steps.js";
import type { JourneyApp, ValidStep } from "../../dsl/valid.js";
import { AUTHORED_MARK } from "../../journeys/scenario.js";
import { RULES } from "../../lint/rules.js";
import { tagStep } from "../../runner/journey.js";
import { appCode, pathFrom } from "./app.js";
import { describe, idOf, whatShows } from "./describe.js";
import type { CheckSource, DraftStep } from "./draft.js";
import { Code, Source, codeOf, comment, print } from "./source.js";

export const WAY_OUT: Cand = { id: "escape", does: "Close whatever is in the way", actions: [press("Escape")] };

export interface Draft {
  /** The step file that it will be. */
  file: string;
  /** The folder that relative paths in its steps start at. */
  from: string;
  about: string;
  digest?: string;
  app?: JourneyApp;
  tags: string[];
  never?: readonly NeverCue[];
  steps: DraftStep[];
}

/** The text of a step file, and a sentence for each thing in it that a person should look at. */
export function stepFileOf(draft: Draft): { text: string; warnings: string[] } {
  const writer = new Writer(draft);
  const { source } = writer;
  const top = (name: string, value: unknown): string => `${name} = ${print(codeOf(value), "", name.length + 3)};`;
  const steps = draft.steps.map((step, at) => {
    const places = step.said.map(({ words, place }) => `  ${comment(`Line ${place.line}: ${words}`)}\n`);
    return `${places.join("")}  ${print(writer.step(step, at + 1), "  ", Infinity)},\n`;
  });
  const tags = draft.tags.filter((tag) => /^[^\s@]+$/.test(tag));
  const exported = [
    tags.length > 0 && top("export const TAGS", tags),
    draft.app && top("export const APP", appCode(source, draft.app, draft.file)),
    draft.never?.length &&
      top(
        "export const NEVER",
        draft.never.map(({ never }) => never),
      ),
  ];
  const wayOut = draft.steps.some(({ actions }) => actions.length > 0) && top("const ESCAPE", candOf(source, WAY_OUT));
  const names = [...source.used].sort().map((name) => new Code(name));
  const head = [
    comment(draft.about),
    draft.digest && comment(`${AUTHORED_MARK} ${draft.digest}`),
    `${print(new Code("import {", names, '} from "cuestep"'))};`,
    ...[...writer.phraseFiles].map(
      ([file, name]) => `import { PHRASES as ${name} } from ${print(codeOf(importPath(draft.file, file)))};`,
    ),
  ];
  const parts = [head, exported, [wayOut], [`export const STEPS = [\n${steps.join("")}];`]];
  const text = parts
    .map((lines) => lines.filter(Boolean).join("\n"))
    .filter(Boolean)
    .join("\n\n");
  return { text: `${text}\n`, warnings: writer.warnings };
}

export function candOf(source: Source, { id, does, when, once, actions }: Cand): Code {
  const cues = when?.length ? when.map((cue) => source.cue(cue)) : undefined;
  return source.call("Cand", { id, does, when: cues, once: once || undefined, actions: source.actions(actions) });
}

/** How one module imports another. */
export function importPath(importer: string, file: string): string {
  return path
    .relative(path.dirname(importer), file)
    .replace(/^(?!\.\.\/)/, "./")
    .replace(/\.([cm]?)ts$/, ".$1js");
}

class Writer {
  readonly source = new Source();
  readonly phraseFiles = new Map<string, string>();
  readonly warnings: string[] = [];

  constructor(private readonly draft: Draft) {}

  step(draft: DraftStep, number: number): Code {
    const { source } = this;
    const step = this.#rebased(draft.whole ?? this.#filledIn(draft, number));
    const unless = <T>(value: T, usual: unknown): T | undefined =>
      JSON.stringify(value) === JSON.stringify(usual) ? undefined : value;
    const isOwn = (part: unknown): boolean =>
      !Object.values(step.capture).some((pattern) => String(pattern) === String(part));
    const cands = step.cands.map((cand, at) => (!draft.whole && at > 0 ? new Code("ESCAPE") : candOf(source, cand)));
    return source.call("Step", {
      ...{ goal: step.goal, cands, done: step.done },
      cues: unless(
        step.cues.filter(isOwn).map((cue) => source.cue(cue)),
        [],
      ),
      settleMs: unless(step.settleMs, 2000),
      holdMs: unless(step.holdMs, 0),
      tries: unless(step.tries, 3),
      stays: unless(step.stays, false),
      optional: unless(step.optional, false),
      capture: unless(step.capture, {}),
      exits: unless(step.exits, false),
      volatile: unless(step.volatile.filter(isOwn), []),
      check: draft.check && this.#check(draft.check),
      lintIgnore: unless(step.lintIgnore, []),
    });
  }

  #filledIn({ goal, expected, actions, when, cues, said, check, ...rest }: DraftStep, number: number): ValidStep {
    const { settleMs = 2000, holdMs = 0, exits = false, stays = false } = rest;
    // No action is known to be safe to repeat, so a retry looks again.
    const own = actions.length > 0 ? [{ id: idOf(actions), does: describe(actions), actions, when, once: true }] : [];
    const step: ValidStep = {
      ...{ goal, cues, settleMs, holdMs, exits, stays, done: expected.join("; "), hasCheck: check !== undefined },
      ...{ tries: 3, optional: false, capture: {}, volatile: [], lintIgnore: [] },
      cands: own.length > 0 ? [...own, { ...WAY_OUT, when: [], once: false }] : [],
    };
    const none = new Map<string, string>();
    if (step.done === "" || RULES["phrase-not-a-cue"](tagStep(step), none).length > 0)
      step.done = cues.length > 0 ? whatShows(cues) : exits ? "The app has quit." : "The app has taken the input.";
    const warn = (text: string): void => void this.warnings.push(`Step ${number}: ${text}`);
    for (const finding of [
      ...RULES["plain-secret"](tagStep(step), none),
      ...RULES["nothing-to-verify"](tagStep(step), none),
    ])
      warn(finding);
    if (actions.some((action) => /"relativeTo"/.test(JSON.stringify(action))))
      warn("No text is near its target, so that is a point in the window.");
    // The journey already has the text in plain, where `lint` finds it.
    return said.length > 0 && RULES["plain-secret"](tagStep(step), none).length > 0
      ? { ...step, lintIgnore: ["plain-secret"] }
      : step;
  }

  #check(check: CheckSource): Code {
    if ("checkFile" in check) return this.source.call("checkFile", this.#rebased(check.checkFile));
    const { file, pattern, args, nth } = check;
    if (!this.phraseFiles.has(file)) this.phraseFiles.set(file, `PHRASES_${this.phraseFiles.size + 1}`);
    return this.source.call(
      "phraseCheck",
      new Code(this.phraseFiles.get(file)!),
      pattern,
      args,
      ...(nth > 1 ? [nth] : []),
    );
  }

  /** The value with each relative file name in it starting at the step file, and not at the journey. */
  #rebased<T>(value: T): T {
    if (Array.isArray(value)) return value.map((item: unknown) => this.#rebased(item)) as T;
    if (typeof value !== "object" || value === null || value instanceof RegExp) return value;
    const entries = Object.entries(value).map(([key, item]: [string, unknown]) => {
      const isFile = ["image", "snapshot", "path"].includes(key) && typeof item === "string" && !/^[~/]/.test(item);
      return [key, isFile ? pathFrom(this.draft.file, path.resolve(this.draft.from, item)) : this.#rebased(item)];
    });
    return Object.fromEntries(entries) as T;
  }
}
