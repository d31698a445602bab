import type { Story } from "../story.js";
import { isRed, type Summary } from "../summary.js";

/** A run, among the other runs of its journey. */
export interface Listed {
  story: Story;
  /** Every known run of the journey, oldest first, this one included. */
  history: Summary[];
  /** It is red, but the journey's latest run is not. */
  passedSince: boolean;
}

export function isWeak({ steps }: Story): boolean {
  return steps.some(({ weak }) => weak);
}

/** Puts what needs attention first. `older` runs only add to the histories. */
export function listed(stories: readonly Story[], older: readonly Summary[]): Listed[] {
  const histories = new Map<string, Summary[]>();
  const known = new Set(stories.map(({ name, startedAt }) => `${startedAt} ${name}`));
  const all = [...stories, ...older.filter(({ name, startedAt }) => !known.has(`${startedAt} ${name}`))];
  for (const run of all.sort((a, b) => a.startedAt - b.startedAt)) {
    if (!histories.get(run.name)?.push(run)) histories.set(run.name, [run]);
  }
  const rows = stories.map((story) => {
    const history = histories.get(story.name)!;
    return { story, history, passedSince: isRed(story) && !isRed(history.at(-1)!) };
  });
  return rows.sort(
    (a, b) =>
      rank(a) - rank(b) || a.story.name.localeCompare(b.story.name, "en") || b.story.startedAt - a.story.startedAt,
  );
}

function rank({ story, passedSince }: Listed): number {
  if (isRed(story)) return passedSince ? 2 : story.status === "failed" ? 0 : 1;
  return story.flaky ? 3 : story.status === "unverified" || isWeak(story) ? 4 : 5;
}

export function historyTally(history: readonly Summary[]): string {
  return `${history.filter(({ status }) => status === "passed").length} of ${history.length} passed`;
}
