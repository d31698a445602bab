import path from "node:path";

export interface BugFacts {
  title: string;
  /** The sentences, up to and with the one that the app did not meet. */
  sentences: { words: string; place?: { file: string; line: number } }[];
  expected: string;
  actual: string;
  screen: string;
  /** A screenshot, as a link from the report. */
  shot?: string;
}

/** A Markdown report. The tester's words and the app's are in code blocks, where no markup in them can take effect. */
export function bugReport({ title, sentences, expected, actual, screen, shot }: BugFacts): string {
  const steps = sentences.map(
    ({ words, place }, at) =>
      `${at + 1}. ${words}${place ? `  (${path.relative(".", place.file)}:${place.line})` : ""}`,
  );
  const sections = {
    Journey: title,
    "Steps to reproduce": steps.join("\n"),
    Expected: expected,
    Actual: actual,
    "On the screen": screen,
  };
  const parts = Object.entries(sections).flatMap(([heading, text]) =>
    text ? [`## ${heading}`, text.replaceAll(/^/gm, "    ")] : [],
  );
  return `${["# The app does not do what the journey expects", ...parts, ...(shot ? [`![The screen](${encodeURI(shot)})`] : [])].join("\n\n")}\n`;
}
