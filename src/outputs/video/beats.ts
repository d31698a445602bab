import { haltedStep, inputTime, lastCues, type StepStory, type Story } from "../story.js";
import { causeOf } from "../summary.js";
import { clipped, unmetCues } from "../words.js";
import type { Caption } from "./band.js";

const LONGEST_LINE = 160;
const MOST_CUES = 3;

/** One thing that a video shows, with its caption. Times are seconds since the epoch. */
export interface Beat {
  caption: Caption;
  /** When its input began and ended. A beat with no input is only its screenshot. */
  input?: { from: number; to: number };
  /** Where the pointer acted, and the screen before that. */
  points?: { x: number; y: number }[];
  shotBefore?: string | null;
  /** When it was over. */
  until: number;
  /** What the screen showed then. */
  shot?: string | null;
}

export function beatsOf(story: Story): Beat[] {
  const beats = story.steps.flatMap((step) => stepBeats(step, story.start?.steps ?? story.steps.length));
  const step = haltedStep(story);
  if (!step && !story.cutOff) return beats;
  const { detail, headline } = causeOf(story);
  const unmet = step?.halt!.reason === "postcondition" ? unmetCues(lastCues(step)) : [];
  const more = unmet.length > MOST_CUES ? [`and ${unmet.length - MOST_CUES} more`] : [];
  const lines = [
    step ? `Halted at step ${step.number}: ${step.halt!.reason}` : headline,
    ...(unmet.length > 0 ? [...unmet.slice(0, MOST_CUES), ...more] : [detail]),
  ];
  return [
    ...beats,
    { caption: captionOf(lines, "halt"), until: (step?.halt ?? story.events.at(-1)!).t, shot: step?.halt!.shot },
  ];
}

function stepBeats({ number, goal, tries, popups }: StepStory, steps: number): Beat[] {
  const beats = popups.map(({ id, t, shot }): Beat => {
    return { caption: captionOf([`Pop-up at step ${number}: ${id}`]), until: t, shot };
  });
  let last: Beat | undefined;
  for (const each of tries) {
    const { choice, act, verify } = each;
    const end = { until: (verify ?? act ?? choice).t, shot: verify?.shot ?? last?.shot };
    const acted = act !== undefined && act.actions.length > 0;
    // Another look is only a longer wait.
    if (last && !acted) Object.assign(last, end);
    else {
      const caption = captionOf([`${number}/${steps} ${goal}${choice.try > 1 ? ` (try ${choice.try})` : ""}`]);
      const input = acted ? { from: inputTime(each), to: act.t } : undefined;
      beats.push(
        (last = { caption, input, points: act?.points, shotBefore: choice.shot, until: end.until, shot: verify?.shot }),
      );
    }
  }
  return beats.sort((a, b) => (a.input?.from ?? a.until) - (b.input?.from ?? b.until));
}

function captionOf(lines: string[], tone: Caption["tone"] = "step"): Caption {
  return { lines: lines.map((line) => clipped(line, LONGEST_LINE)).filter(Boolean), tone };
}
