import { plain, plural } from "../../base/text.js";
import type { Format } from "../format.js";
import { haltedStep, lastCues, type Story } from "../story.js";
import { causeOf, isRed, statusOf, tallyOf, type Suite } from "../summary.js";
import { duration } from "../terminal/style.js";
import { clipped, fenced, unmetCues } from "../words.js";
import { beforeAndAfter } from "./before-after.js";
import { historyTally, isWeak, listed, type Listed } from "./order.js";

/** Together, these keep it under the 65,536 characters of a GitHub comment. */
const MOST = { failures: 8, rows: 60, detail: 1200, screen: 1200, cues: 5 };
const MARKS = { passed: "✅", unverified: "⚠️", failed: "❌", broken: "💥" };

export interface Markdown {
  text: string;
  /** The GIFs that it shows, by their names beside it. */
  files: Map<string, Buffer>;
}

/** A summary for a pull request. The GIFs' names start with `stem`, and their links with `base`. */
export async function markdown(suite: Suite, runs: readonly Listed[], stem: string, base = ""): Promise<Markdown> {
  const files = new Map<string, Buffer>();
  const parts = [`## ${MARKS[statusOf(suite)]} cuestep: ${plural(runs.length, "run")}: ${tallyOf(suite)}`];
  parts.push(...suite.faults.map((fault) => `> ${text(fault, 400)}`));
  for (const { story } of runs.filter((run) => isRed(run.story)).slice(0, MOST.failures)) {
    const gif = await beforeAndAfter(story);
    const name = `${stem}-${files.size + 1}.gif`;
    if (gif) files.set(name, gif);
    const link = `${base.replace(/(?<=[^/])$/, "/")}${encodeURIComponent(name)}`.replaceAll(
      /[()\s]/g,
      (char) => `%${char.charCodeAt(0).toString(16).padStart(2, "0")}`,
    );
    parts.push(...failure(story, gif && `![The screen before the step that halted, and after](${link})`));
  }
  const rows = runs.slice(0, MOST.rows).map(row);
  parts.push(["| Journey | Result | Time | Notes |", "| --- | --- | --- | --- |", ...rows].join("\n"));
  if (runs.length > MOST.rows) parts.push(`And ${runs.length - MOST.rows} more, none worse than those.`);
  return { text: `${parts.join("\n\n")}\n`, files };
}

function failure(story: Story, picture?: string): string[] {
  const { headline, detail } = causeOf(story);
  const step = haltedStep(story);
  const unmet = (step ? unmetCues(lastCues(step)) : []).slice(0, MOST.cues).map((line) => clipped(line, 200));
  const screen = plain(story.halt?.screen ?? "").slice(0, MOST.screen);
  return [
    `### ${MARKS[story.status]} ${text(story.name, 120)}`,
    text(headline, 200),
    fenced([plain(detail).slice(0, MOST.detail), ...unmet].join("\n")),
    ...(picture ? [picture] : []),
    ...(screen ? ["<details><summary>The text that was read</summary>", fenced(screen), "</details>"] : []),
  ];
}

function row({ story, history, passedSince }: Listed): string {
  const notes = [
    story.halt && `step ${story.halt.step}: ${story.halt.reason}`,
    story.cutOff && "the log has no end",
    story.flaky && "flaky",
    isWeak(story) && "weak",
    passedSince && "passed since",
    history.length > 1 && historyTally(history),
  ];
  return `| ${text(story.name, 120)} | ${story.status} | ${duration(story.ms)} | ${notes.filter(Boolean).join(", ")} |`;
}

/** Text that Markdown shows as it is. A backslash does not stop a mention or a link, but a word joiner does. */
function text(words: string, most: number): string {
  return clipped(words, most)
    .replaceAll(/[\\`*[\]<>|&~#$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&")
    .replaceAll(/@|#(?=\d)|:(?=\/\/|\w+:)|\bwww(?=\.)/gi, "$&\u2060");
}

export const format: Format = async (suite, { name, history, mediaUrl }) => {
  const { text, files } = await markdown(suite, listed(suite.runs, history()), name.replace(/\.md$/i, ""), mediaUrl);
  return [...files, [name, text]];
};
