import { dialects } from "@cucumber/gherkin";
import type { Fault, Knows } from "./script.js";

export interface Tidy {
  text: string;
  language: string;
  /** The tester's line for a line of `text`. */
  lineOf: (line: number) => number;
  faults: Fault[];
}

const LIST_MARKER = /^(?:\d+[.)]|[-•])\s+/;

/**
 * Turns a feature as people save it into one that the parser reads the same way. The parser takes any line above a
 * scenario's first step for a description, so a step with a keyword in lower case, or a wrong one, would be skipped.
 */
export function tidyGherkin(source: string, knows: Knows): Tidy {
  const lines = source.split("\n");
  const languageAt = lines.findIndex((line) => /^\s*#\s*language\s*:/i.test(line));
  const named = lines[languageAt]?.split(":")[1]!.trim() ?? "en";
  const language = Object.keys(dialects).find((code) => code.toLowerCase() === named.toLowerCase());
  if (!language) {
    const message = `Gherkin has no language "${named}".`;
    return { text: "", language: "en", lineOf: (line) => line, faults: [{ line: languageAt + 1, message }] };
  }
  if (languageAt >= 0) lines[languageAt] = "";
  const dialect = dialects[language]!;
  const opensSteps = [...dialect.background, ...dialect.scenario, ...dialect.scenarioOutline];
  const headings = [...dialect.feature, ...dialect.rule, ...dialect.examples, ...opensSteps];
  const keywords = [...dialect.given, ...dialect.when, ...dialect.then, ...dialect.and, ...dialect.but].sort(
    (a, b) => b.length - a.length,
  );
  const headingOf = (line: string): string | undefined =>
    headings.find((each) => line.includes(":") && each.toLowerCase() === line.split(":")[0]!.trim().toLowerCase());
  const hasHeading = (kinds: readonly string[]): boolean => lines.some((line) => kinds.includes(headingOf(line) ?? ""));

  const faults: Fault[] = [];
  const added = [dialect.feature, opensSteps].flatMap((kinds, at) =>
    hasHeading(kinds) || hasHeading(dialect.feature) ? [] : [`${(at === 0 ? kinds : dialect.scenario).at(-1)}:`],
  );
  let place: "above" | "prose" | "steps" = added.length === 2 ? "steps" : added.length === 1 ? "prose" : "above";
  const openers = [...dialect.given, ...dialect.when, ...dialect.then].filter((each) => each !== "* ");
  /**
   * Whether a line above the first step, which starts like one but in the wrong case, is part of the description.
   * It must be no known sentence, and the steps must plainly start further down.
   */
  const isDescription = (at: number, keyword: string, said: string): boolean => {
    if (lines[at]!.trim().startsWith(keyword) || knows.isSentence(said)) return false;
    const below = lines.slice(at + 1).map((line) => line.trim());
    const first = below.find((line) => headingOf(line) || keywords.some((each) => line.startsWith(each))) ?? "";
    const opener = openers.find((each) => first.startsWith(each));
    if (opener === undefined) return false;
    return !openers.includes(keyword) || knows.isStart(first.slice(opener.length));
  };
  let hasStep = false;
  let fence: string | undefined;
  const tidied = lines.map((written, at) => {
    const line = written.trim();
    const mark = /^("""|```)/.exec(line)?.[0];
    if (fence !== undefined || (mark && place === "steps")) {
      fence = fence === undefined ? mark : mark === fence ? undefined : fence;
      return written;
    }
    if (/^([#@|]|$)/.test(line)) return place === "above" && line.startsWith("|") ? "" : written;
    const heading = headingOf(line);
    if (heading) {
      place = opensSteps.includes(heading) ? "steps" : "prose";
      hasStep = false;
      return heading + line.slice(line.indexOf(":"));
    }
    const bare = line.replace(LIST_MARKER, "").replace(/\s/, " ");
    const keyword = keywords.find((each) => bare.slice(0, each.length).toLowerCase() === each.toLowerCase());
    if (place === "steps" && keyword) {
      const said = bare.slice(keyword.length);
      hasStep ||= !isDescription(at, keyword, said);
      if (hasStep) return keyword + said;
    }
    if (place === "steps" && LIST_MARKER.test(line) && knows.isSentence(bare)) return `* ${bare}`;
    if ([bare, bare.replace(/^\S+\s+/, "")].some((text) => /["“«]/.test(text) && knows.isSentence(text))) {
      const why = place === "steps" ? "it does not start with a keyword" : "it is in no scenario";
      faults.push({ line: at + 1, message: `This would be skipped, since ${why}: ${line}` });
    }
    return place === "above" ? "" : written;
  });
  return {
    text: [...added, ...tidied].join("\n"),
    language,
    lineOf: (line) => Math.max(1, line - added.length),
    faults,
  };
}
