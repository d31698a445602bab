import { AstBuilder, GherkinClassicTokenMatcher, Parser, compile, dialects } from "@cucumber/gherkin";
import {
  IdGenerator,
  PickleStepType,
  type Background,
  type Examples,
  type Feature,
  type GherkinDocument,
  type Pickle,
  type Scenario,
  type Step,
} from "@cucumber/messages";
import { tidyGherkin } from "./gherkin-tidy.js";
import { inQuotes, mapQuoted } from "./quotes.js";
import type { Fault, Knows, Parsed, Script, Sentence } from "./script.js";
import { frontMatterOf } from "./source.js";

/** The scenarios of a `.feature` file, with backgrounds and outlines worked in. */
export function parseGherkin(source: string, knows: Knows): Parsed {
  const { body, tags } = frontMatterOf(source);
  const { text, language, lineOf, faults } = tidyGherkin(body, knows);
  if (faults.length > 0) return { scripts: [], faults };
  const newId = IdGenerator.incrementing();
  let document: GherkinDocument;
  try {
    document = new Parser(new AstBuilder(newId), new GherkinClassicTokenMatcher(language)).parse(text);
  } catch (error) {
    const { errors = [error] } = error as { errors?: unknown[] };
    return { scripts: [], faults: errors.map((each) => syntaxFault(each as Error, lineOf)) };
  }
  const blocks = blocksOf(document.feature);
  const steps = new Map(blocks.flatMap((block) => block.steps.map((step) => [step.id, step])));
  const scenarios = blocks.filter((block) => "examples" in block);
  const pickles = compile(document, "", newId);
  const scripts = scenarios.flatMap((scenario): Script[] => {
    const line = lineOf(scenario.location.line);
    const title = scenario.name || document.feature!.name;
    const own = pickles.filter(({ astNodeIds }) => astNodeIds[0] === scenario.id);
    const noRows = { line, message: "The outline has no rows of examples, so it would never run." };
    const isBare = scenario.examples.length === 0 && dialects[language]!.scenarioOutline.includes(scenario.keyword);
    if (own.length === 0 || (isBare && scenario.steps.some(({ text }) => /<.+>/.test(text))))
      return [{ line, title, tags: [], language, sentences: [], faults: [noRows] }];
    return own.map((pickle) => {
      const row = rowOf(scenario.examples, pickle);
      const unfilled: Fault[] = [];
      const sentences = pickle.steps.map(({ astNodeIds, type, argument, text: words }): Sentence => {
        const step = steps.get(astNodeIds[0]!)!;
        const at = lineOf(step.location.line);
        const isOfRow = row && astNodeIds.length > 1;
        return {
          line: at,
          words: step.keyword.replace("* ", "") + words,
          text: isOfRow ? filled(step, row, (message) => unfilled.push({ line: at, message })) : words,
          isOutcome: type === PickleStepType.OUTCOME,
          table: argument?.dataTable?.rows.map(({ cells }) => cells.map(({ value }) => value)),
          docString: argument?.docString?.content,
        };
      });
      return {
        line: lineOf(pickle.location!.line),
        outlineLine: row && line,
        title:
          row && pickle.name === scenario.name ? `${title} (${[...row.values()].join(", ")})` : pickle.name || title,
        tags: [...tags, ...pickle.tags.map(({ name }) => name.slice(1))],
        language,
        sentences,
        faults: unfilled,
      };
    });
  });
  return { scripts, faults: [] };
}

function blocksOf(feature: Feature | undefined): (Background | Scenario)[] {
  const children = (feature?.children ?? []).flatMap((child) => child.rule?.children ?? [child]);
  return children.flatMap(({ background, scenario }) => background ?? scenario ?? []);
}

function rowOf(tables: readonly Examples[], { astNodeIds }: Pickle): Map<string, string> | undefined {
  for (const { tableHeader, tableBody } of tables) {
    const cells = tableBody.find(({ id }) => id === astNodeIds[1])?.cells;
    if (cells) return new Map(cells.map(({ value }, at) => [tableHeader!.cells[at]!.value, value]));
  }
  return undefined;
}

/** Gherkin's own filling would let a quote in a cell end the quoted text, and leaves a misspelt column in place. */
function filled({ text }: Step, row: ReadonlyMap<string, string>, refuse: (message: string) => void): string {
  const fill = (part: string): string =>
    part.replaceAll(/<([^<>\s][^<>]*)>/g, (whole, name: string) => {
      if (!row.has(name)) refuse(`The examples have no column "${name}".`);
      return row.get(name) ?? whole;
    });
  const quotes: string[] = [];
  const shape = fill(
    mapQuoted(text, (inside) => {
      quotes.push(inQuotes(fill(inside)));
      return "\0";
    }),
  );
  return shape.replaceAll("\0", () => quotes.shift() ?? "");
}

function syntaxFault({ message }: Error, lineOf: (line: number) => number): Fault {
  const [, line = "1", cause = message] = /^\((\d+):\d+\): (.*)/s.exec(message) ?? [];
  const [, got] = /^expected: .*?, got '(.*)'$/s.exec(cause) ?? [];
  return {
    line: lineOf(Number(line)),
    message:
      got === undefined
        ? `Not valid Gherkin: ${cause}.`
        : `Not valid Gherkin here. A step starts with a keyword, such as "When": ${got}`,
  };
}
