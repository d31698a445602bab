import type { Caption } from "./band.js";
import type { Beat } from "./beats.js";
import { FPS } from "./canvas.js";

/** A frame of the recording, by its number, or a screenshot's file. */
export type Source = number | string;

/** The frames that share a caption. */
export interface VideoScene {
  caption?: Caption;
  frames: Source[];
  /** Where the pointer acted, and for how many of the first frames that is shown. */
  marks?: { points: NonNullable<Beat["points"]>; frames: number };
}

export interface Footage {
  /** Seconds since the epoch. */
  firstFrame: number;
  /** For each frame, whether it differs from the one before by more than a caret. */
  moved: boolean[];
}

export interface Material {
  footage?: Footage;
  /** The screen before the first action. */
  opening?: string;
  /** A beat's screenshot, if its file is there. */
  still: (beat: Pick<Beat, "shot">) => string | undefined;
  /** How long a caption takes to say, in seconds. */
  spoken?: (caption: Caption) => number;
}

const OPENING = 0.6 * FPS;
const AIM = 0.6 * FPS;
/** What is kept of each stretch in which nothing moves. */
const LONGEST_PAUSE = 0.4 * FPS;
/** Input, and a wait with something moving in it, are sped up to last no longer than these. */
const LONGEST_INPUT = 6 * FPS;
const LONGEST_WAIT = 2 * FPS;
/** The least that the judged screen is held, and a caption or a halt shown. */
const LEAST = { hold: FPS, step: 1.5 * FPS, halt: 4 * FPS };
/** The reading speed that subtitle guides allow for adults. */
const CHARACTERS_A_SECOND = 17;
const BREATH = 0.3 * FPS;

/** Decides each frame of the video. A caption starts with the first frame that shows its action. */
export function cut(beats: readonly Beat[], { footage, opening, still, spoken }: Material): VideoScene[] {
  const moved = footage?.moved ?? [];
  const frameAt = (time: number): number =>
    Math.max(0, Math.min(moved.length, Math.round((time - (footage?.firstFrame ?? 0)) * FPS)));
  const starts = beats.map(({ input, until }) => frameAt(input?.from ?? until));
  for (let at = 1; at < starts.length; at++) starts[at] = Math.max(starts[at]!, starts[at - 1]!);

  let shown: Source | undefined = opening ?? (moved.length > 0 ? Math.max(0, (starts[0] ?? 0) - 1) : undefined);
  const scenes: VideoScene[] = shown === undefined ? [] : [{ frames: repeated(shown, OPENING) }];
  shown ??= beats.map(still).find(Boolean);
  if (shown === undefined) return [];
  for (const [at, beat] of beats.entries()) {
    const start = starts[at]!;
    const next = starts[at + 1] ?? starts[at]!;
    const end = Math.max(start, Math.min(starts[at + 1] ?? moved.length, frameAt(beat.until) + 1));
    const live = beat.input ? lively(moved, start, end) : [];
    const typed = frameAt(beat.input?.to ?? 0);
    const frames: Source[] = [
      ...hastened(
        live.filter((frame) => frame <= typed),
        LONGEST_INPUT,
      ),
      ...hastened(
        live.filter((frame) => frame > typed),
        LONGEST_WAIT,
      ),
    ];
    const points = beat.points ?? [];
    const marked = live.filter((frame) => frame <= typed).length;
    // The target may be gone as soon as it is clicked, so its mark is first shown on the screen from before.
    const aim = points.length > 0 ? repeated(still({ shot: beat.shotBefore }) ?? shown, AIM) : [];
    frames.unshift(...aim);
    const marks =
      aim.length > 0
        ? { points, frames: aim.length + (points.length > 1 ? Math.min(marked, LONGEST_INPUT) : 0) }
        : undefined;
    shown = still(beat) ?? (end > 0 ? end - 1 : shown);
    const least = Math.max(readingTime(beat.caption), spoken ? spoken(beat.caption) * FPS + BREATH : 0);
    frames.push(...repeated(shown, Math.max(LEAST.hold, least - frames.length)));
    // Such as an error that came after the step had passed.
    frames.push(...hastened(lively(moved, end, next), LONGEST_WAIT));
    scenes.push({ caption: beat.caption, frames, marks });
    shown = frames.at(-1)!;
  }
  return scenes;
}

/** The frames of a stretch that move, each with a short pause after it. */
function lively(moved: readonly boolean[], from: number, to: number): number[] {
  const frames: number[] = [];
  for (let frame = from, rested = Infinity; frame < to; frame++) {
    rested = moved[frame] ? 0 : rested + 1;
    if (rested <= LONGEST_PAUSE) frames.push(frame);
  }
  return frames;
}

/** At most `most` of the frames, evenly spread from the first to the last. */
function hastened(frames: number[], most: number): number[] {
  if (frames.length <= most) return frames;
  return Array.from({ length: most }, (_, at) => frames[Math.round((at * (frames.length - 1)) / (most - 1))]!);
}

function readingTime({ lines, tone }: Caption): number {
  return Math.max(LEAST[tone], (lines.join(" ").length / CHARACTERS_A_SECOND) * FPS);
}

function repeated(source: Source, count: number): Source[] {
  return Array<Source>(Math.ceil(count)).fill(source);
}

/** Each caption, with when it starts and ends in the video, in seconds. */
export function timed(scenes: readonly VideoScene[]): { caption: Caption; from: number; to: number }[] {
  let frame = 0;
  return scenes.flatMap(({ caption, frames }) => {
    const from = frame / FPS;
    const to = (frame += frames.length) / FPS;
    return caption ? [{ caption, from, to }] : [];
  });
}
