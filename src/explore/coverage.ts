import path from "node:path";
import type { TextCue } from "../dsl/text.js";
import type { JourneyApp } from "../dsl/valid.js";
import { isInText } from "../evidence/text/match.js";
import { isName } from "../evidence/tree/find.js";
import { journeysIn } from "../journeys/discover.js";
import { JourneyLoader } from "../journeys/loader.js";
import { candsOf } from "../runner/journey.js";
import type { TaggedAction } from "../session/actions/kind.js";
import { targetsOf } from "../session/actions/kinds.js";
import { isInside } from "../base/paths.js";

export interface Coverage {
  /** How many journeys for this app were read. */
  journeys: number;
  isTouched(name: string): boolean;
}

/** What the journeys of a folder press or fill in. Those in `leaveOut`, and those for other apps, do not count. */
export async function coverageOf(
  folder: string,
  app: JourneyApp,
  leaveOut: string,
  say: (line: string) => void,
): Promise<Coverage> {
  const files = journeysIn(folder).filter(({ file }) => !isInside(file, leaveOut));
  const journeys = [];
  const loader = files.length > 0 ? new JourneyLoader(() => undefined) : undefined;
  for (const file of files) {
    const entries = await loader!.loadAll([file]).catch(() => {
      if (file.certain) say(`warning: ${file.name} could not be loaded, so its targets do not count as touched.`);
      return [];
    });
    journeys.push(...entries.flatMap(({ journey }) => (journey && isFor(journey.app, app) ? [journey] : [])));
  }
  await loader?.close();
  const names = journeys.flatMap(candsOf).flatMap(({ actions }) => actions.flatMap(namesIn));
  return {
    journeys: journeys.length,
    isTouched: (name) => names.some((each) => isName(name, each) || (typeof each !== "string" && isInText(name, each))),
  };
}

function isFor(theirs: JourneyApp | undefined, { url, command = [] }: JourneyApp): boolean {
  if (!theirs?.url && !theirs?.command) return true;
  if (url || theirs.url) return Boolean(url && theirs.url) && new URL(url!).origin === new URL(theirs.url!).origin;
  const programsOf = (words: readonly string[]): string[] =>
    words
      .map((word) => path.basename(word))
      .filter((word) => !/^(-|python|node$|java$|sh$|bash$|npm$|env$)/.test(word));
  return programsOf(command)[0] === programsOf(theirs.command!)[0];
}

function namesIn(action: TaggedAction): TextCue[] {
  const chosen = action.type === "menu" ? action.path : action.type === "select" ? [action.option] : [];
  return [
    ...chosen,
    ...targetsOf(action).flatMap((target) => target.text ?? ("name" in target && target.name ? target.name : [])),
  ];
}
