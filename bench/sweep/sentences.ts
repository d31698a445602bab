import type { LogEvent } from "../../src/log/index.js";
import { misspellings, type Change, type Visible } from "./changes.js";

const SEES = /I should (not )?see .*/;
const QUOTED = /(?<=« )[^«»]+(?= »)|(?<=(?:^|[ ,])")[^"]+(?=")/g;

/** Each way to make one scenario untrue, given the log of its true run. The lines above a change keep their numbers. */
export function untrueTexts(source: string, events: LogEvent[], visible: Visible): (Change & { text: string })[] {
  const lines = source.split("\n");
  const places = events.find((each) => each.event === "start")!.places!;
  return events
    .filter((each) => each.event === "act")
    .flatMap(({ step, actions }) => {
      const at = places[step - 1]!.line - 1;
      const line = lines[at]!;
      const change = (kind: Change["kind"], changed: string, tableRows = 0): Change & { text: string } => ({
        kind,
        what: `line ${at + 1}: ${changed.trim() || `no ${line.trim()}`}`,
        text: lines.toSpliced(at, 1 + tableRows, changed + "\n".repeat(tableRows)).join("\n"),
      });
      if (actions.length > 0) {
        const tableRows = lines.slice(at + 1).findIndex((each) => !each.trim().startsWith("|"));
        return [change("an action removed", "", tableRows)];
      }
      const [sentence, isNegative] = SEES.exec(line) ?? [];
      const texts: string[] = line.match(QUOTED) ?? [];
      const saying = (verb: string, text: string): string => line.replace(SEES, `I should ${verb} "${text}"`);
      const negated = (sentence ? texts : []).map((text) => saying(isNegative ? "see" : "not see", text));
      // An outline's placeholder and a file's path stay as they are.
      const misspelt = (isNegative ? [] : texts.filter((text) => !/^[<~]/.test(text))).flatMap((text) =>
        misspellings(text).map((wrong) => line.replace(text, wrong)),
      );
      const denied = (sentence ? visible[step - 1]! : []).map((word) =>
        isNegative ? saying("not see", word) : withSentenceAfter(line, `I should not see "${word}"`),
      );
      return [
        ...negated.map((each) => change("a cue negated", each)),
        ...misspelt.map((each) => change("a digit or letter changed", each)),
        ...denied.map((each) => change("a visible word in absent()", each)),
      ];
    });
}

function withSentenceAfter(line: string, sentence: string): string {
  return `${line}\n${line.replace(SEES, sentence)}`;
}
