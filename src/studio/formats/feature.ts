import { UsageError } from "../../base/errors.js";
import { press, type Action } from "../../dsl/actions.js";
import { parseGherkin } from "../../journeys/plain/gherkin.js";
import { split } from "../../journeys/plain/quotes.js";
import type { Knows, Script } from "../../journeys/plain/script.js";
import { isBuiltin, isStart } from "../../journeys/plain/vocabulary.js";
import { cutOut, indentAt, spliced, type Block, type Format } from "./format.js";
import { sentenceOfAction, sentenceOfCue } from "./sentences.js";

const KNOWS: Knows = {
  isSentence: (text) => isBuiltin(split(text)),
  isStart: (text) => isStart(split(text)),
  hasApp: true,
};
const COMMENTS_ABOVE = /(?<=\n[ \t]*)(?:#.*\r?\n[ \t]*)+$/;
/** A sentence's line, and the table or the doc string under it. */
const SENTENCE = /^.*(?:(?:\r?\n[ \t]*\|.*)+|\r?\n[ \t]*("""|```)[^]*?\n[ \t]*\1)?/;

export function scenariosOf(text: string): Script[] {
  if (/\r(?!\n)/.test(text)) throw new UsageError("Its lines end in a lone CR.");
  const source = text
    .replace(/^\uFEFF/, "")
    .replaceAll("\r\n", "\n")
    .replaceAll("\u00a0", " ");
  const { scripts, faults } = parseGherkin(source, KNOWS);
  if (faults[0]) throw new UsageError(`Line ${faults[0].line}: ${faults[0].message}`);
  return scripts;
}

/** One scenario of a `.feature` file, with its background. `nth` counts from 0. */
export function featureFormat(nth: number): Format {
  const scenarioIn = (text: string): Script => {
    const scenario = scenariosOf(text)[nth];
    if (!scenario) throw new UsageError("The scenario is not in the file.");
    return scenario;
  };
  const blocksOf = (text: string): Block[] =>
    scenarioIn(text).sentences.map((sentence) => {
      const start = startOfLine(text, sentence.line);
      const comments = COMMENTS_ABOVE.exec(text.slice(0, start))?.[0] ?? "";
      const end = start + SENTENCE.exec(text.slice(start))![0].length;
      const details = sentence.table?.map((row) => row.join(" | ")) ?? [];
      return {
        start: start - comments.length,
        end,
        title: sentence.words,
        details,
        isStart: KNOWS.isStart(sentence.text),
      };
    });

  const inserted = (text: string, at: number, keyword: "When" | "Then", sentences: string[]): string => {
    const { line, outlineLine = line, language, sentences: all } = scenarioIn(text);
    const head = startOfLine(text, outlineLine);
    const blocks = blocksOf(text);
    // A background is every scenario's, so nothing is added to it.
    if (Number(blocks[at]?.start) < head) throw new UsageError("Run to the end of the background first.");
    const previous = Number(blocks[at - 1]?.start) > head ? blocks[at - 1] : undefined;
    const end = previous?.end ?? head + /^.*/.exec(text.slice(head))![0].length;
    const model = previous ?? blocks[at];
    const indent = model ? indentAt(text, model.start) : `${indentAt(text, head)}  `;
    const lastKeyword = all.slice(0, at).findLast(({ words }) => /^(Given|When|Then) /.test(words))?.words;
    const lines = sentences.map((sentence, index) => {
      const word =
        language !== "en" ? "*" : index > 0 || (previous && lastKeyword?.startsWith(keyword)) ? "And" : keyword;
      return `\n${indent}${word} ${sentence}`;
    });
    return spliced(text, end, end, lines.join(""));
  };

  return {
    blocksOf,
    withActions: (text, at, actions) => inserted(text, at, "When", actions.flatMap(oneByOne).map(sentenceOfAction)),
    withCue: (text, at, cue) => inserted(text, at, "Then", [sentenceOfCue(cue)]),
    withExit: (text, at) => inserted(text, at, "Then", ["the app should exit"]),
    without(text, at) {
      const { start, end } = blocksOf(text)[at]!;
      return cutOut(text, start, end);
    },
  };
}

/** A sentence presses one key. */
function oneByOne(action: Action): Action[] {
  return action.type === "press" ? action.keys.map((key) => press(key)) : [action];
}

/** Where a line's first word is. Lines count from 1. */
function startOfLine(text: string, line: number): number {
  const offset = text.split("\n", line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  return offset + indentAt(text, offset).length;
}
