import path from "node:path";
import { haltedStep, lastCues, type Story } from "../story.js";
import { linesOf, type Difference } from "./difference.js";

/** Text that may be in the app's source. The heavier it is, the more its place says about the fault. */
export interface Clue {
  text: string;
  weight: number;
}

const WEIGHT = { stderr: 6, unwanted: 6, check: 5, missing: 5, holding: 4, changed: 4, screen: 1 };
const MOST = { stderr: 4, screen: 60 };

export function cluesIn(story: Story, stderr: string, difference?: Difference): Clue[] {
  const step = haltedStep(story);
  if (!step) return [];
  const { screen, reason, detail } = step.halt!;
  const cues = lastCues(step)
    .filter(({ cue, differs }) => !differs && !cue.startsWith("/"))
    // A cue in words has its names and texts in quotes.
    .flatMap((state) =>
      state.kind ? [...state.cue.matchAll(/"(.+?)"/g)].map(([, cue]) => ({ ...state, cue: cue! })) : [state],
    );
  const unwanted = cues.filter(({ want, seen }) => !want && seen).map(({ cue }) => cue.toLowerCase());
  const lines = linesOf(screen);
  // A check that fails names the file or the address that it looked at.
  const checked = reason === "check" ? (detail.split("\n")[0]!.match(/\/[^\s'"`)]+/g) ?? []) : [];
  const changed = [...(difference?.added ?? []), ...(difference?.gone ?? [])].slice(0, MOST.screen);
  const cuesThatAre = (seen: boolean): string[] =>
    cues.flatMap((each) => (each.want && each.seen === seen ? each.cue : []));
  const groups: [number, string[]][] = [
    [WEIGHT.stderr, linesOf(stderr).slice(-MOST.stderr)],
    [WEIGHT.unwanted, lines.filter((line) => unwanted.some((cue) => line.toLowerCase().includes(cue)))],
    [WEIGHT.check, checked.map((file) => path.basename(file))],
    [WEIGHT.missing, cuesThatAre(false)],
    [WEIGHT.missing, cues.flatMap(({ closest }) => closest ?? [])],
    [WEIGHT.holding, cuesThatAre(true)],
    // When much has changed, each line of it says less.
    [Math.max(WEIGHT.screen, WEIGHT.changed / Math.sqrt(changed.length)), changed],
    [WEIGHT.screen, lines.slice(0, MOST.screen)],
  ];
  const clues = groups.flatMap(([weight, texts]) => texts.map((text) => ({ text, weight })));
  return clues.filter(({ text }, at) => clues.findIndex((other) => other.text === text) === at);
}
