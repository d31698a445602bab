import { abortable, clock } from "../base/clock.js";
import { hasSameWindows, isSameFrame, type Observation } from "../evidence/observation.js";
import { changedShare } from "../evidence/pixels.js";
import { STEADY_MS, STIR_SHARE, type Calm } from "./calm.js";
import type { Stage } from "./stage.js";
import { VideoWatch } from "./video.js";

/** A screen that has not changed for this long has paused. It is one frame at 40 Hz. */
const PAUSE_MS = 25;
/** Six frames at 60 Hz with no change: no toolkit's animation pauses that long. */
export const QUIET_MS = 100;
/** How often a screen that keeps changing is read: in small ways, and in large. */
const FLICKER_READ_MS = 50;
const STIR_READ_MS = 150;
/** Between two frames of a video that is not waited out. A 400 ms toast is then in three. */
const VIDEO_READ_MS = 100;
/** Frames that may wait for a busy reader. Eight of 1440x1080. */
const BACKLOG_BYTES = 50_000_000;

/** An observation that is worth reading. */
export interface Moment {
  observation: Observation;
  at: number;
  /** Nothing has changed for `QUIET_MS`. */
  still: boolean;
  /** When a large part of the screen last changed. */
  stirredAt: number;
  /** It differs from the observation before it, so the screen has not paused on it yet. */
  isMoving?: boolean;
  /** The screen is as it was when the wait began. */
  isFirst?: boolean;
  /** The time is up. */
  isLast?: boolean;
  /** The screen is as it was at the moment before, which was still too. */
  isRepeat?: boolean;
}

export interface Sampling {
  stop?: AbortSignal;
  /** A still screen is given again this often, for what can change while no pixel does. */
  repeatMs?: number;
  /** The first observation is given at once, for what changes before its pixels do. */
  isFirstRead?: boolean;
  /** A video that was playing already is no stir, and few of its frames are taken. */
  overlooksVideo?: boolean;
  /** Is shown each frame. */
  calm?: Calm;
  /** Since when the caller has had what it waits for. A moment is given as soon as that has lasted for `STEADY_MS`. */
  metSince?: () => number;
}

/**
 * The screen from now on, in order, ending with a moment that is taken after `ms`, or once `stop` aborts. Observations
 * are taken while the caller is busy reading, so a toast is not missed for a slow read.
 */
export async function* moments(stage: Stage, ms: number, { stop, ...timing }: Sampling = {}): AsyncGenerator<Moment> {
  const backlog: Moment[] = [];
  const done = new AbortController();
  stop?.addEventListener("abort", () => done.abort(null));
  let wake = (): void => undefined;
  let ended = false;
  const sampling = sample(stage, ms, timing, done.signal, (moment) => {
    enqueue(backlog, moment);
    wake();
  }).finally(() => {
    ended = true;
    wake();
  });
  const settled = sampling.catch(() => undefined);
  try {
    while (!ended || backlog.length > 0) {
      if (backlog.length > 0) yield backlog.shift()!;
      else await new Promise<void>((resolve) => (wake = resolve));
    }
    await sampling;
    if (stop?.aborted) yield { observation: await stage.screen.observe(), at: clock.now(), still: false, stirredAt: 0 };
  } finally {
    done.abort(null);
    await settled;
  }
}

async function sample(
  stage: Stage,
  ms: number,
  { repeatMs = Infinity, isFirstRead, overlooksVideo, calm, metSince = () => Infinity }: Sampling,
  done: AbortSignal,
  emit: (moment: Moment) => void,
): Promise<void> {
  const { screen, signal } = stage;
  signal.throwIfAborted();
  let at = clock.now();
  const deadline = at + ms;
  let observation = await screen.observe();
  const wasStill = stage.stillFrame !== undefined && isSameFrame(observation.frame, stage.stillFrame);
  let changedAt = wasStill ? -Infinity : clock.now();
  let stirredAt = at;
  calm?.note(observation.frame, clock.now());
  const video = new VideoWatch(stage);
  let readAt = isFirstRead ? -Infinity : at;
  let hasChanged = true;
  let isFirst = true;
  let share = 0;
  /** What the caller has been told of the screen as it is now. */
  let told: "nothing" | "paused" | "still" = "nothing";
  const steadyAt = (): number => {
    const time = Math.max(metSince(), stirredAt) + STEADY_MS;
    return readAt < time ? time : Infinity;
  };
  for (;;) {
    const still = at >= changedAt + QUIET_MS;
    // A frame is read as soon as the screen pauses on it, so that the reading is ready when it proves still.
    const isOverlooked = Boolean(overlooksVideo) && video.wasPlaying;
    const readEvery = share > STIR_SHARE && !isOverlooked ? STIR_READ_MS : FLICKER_READ_MS;
    const isDue = hasChanged && !still ? at - readAt >= readEvery : told !== (still ? "still" : "paused");
    const isRepeat = still && told === "still";
    if (isDue || at >= Math.min(deadline, steadyAt()) || (isRepeat && at >= readAt + repeatMs)) {
      const isMoving = hasChanged && !still;
      emit({ observation, at, still, stirredAt, isRepeat, isMoving, isFirst, isLast: at >= deadline });
      readAt = at;
      if (still) stage.stillFrame = observation.frame;
      if (still || !hasChanged) told = still ? "still" : "paused";
    }
    if (at >= deadline) return;

    if (isOverlooked && hasChanged && !isFirst) {
      await clock.sleep(Math.min(VIDEO_READ_MS - PAUSE_MS, Math.min(deadline, steadyAt()) - at), signal);
    }
    const pauseMs = screen.isCostly ? costlyPauseMs(isFirst) : PAUSE_MS;
    const wakeAt = { nothing: clock.now() + pauseMs, paused: changedAt + QUIET_MS, still: readAt + repeatMs }[told];
    const until = Math.min(wakeAt, steadyAt(), deadline);
    const next = await abortable(screen.next(observation, until - clock.now(), done), signal).catch(
      (error: unknown) => {
        if (!done.aborted) throw error;
      },
    );
    if (!next || done.aborted) return;
    share = changedShare(observation.frame, next.frame);
    hasChanged = share > 0 || !hasSameWindows(observation, next);
    observation = next;
    at = hasChanged ? clock.now() : until;
    if (hasChanged && told === "still") readAt = at;
    if (hasChanged) {
      calm?.note(observation.frame, at, share);
      isFirst = false;
      changedAt = at;
      stage.changedAt = at;
      told = "nothing";
    }
    video.note(at, share > STIR_SHARE, at >= changedAt + QUIET_MS);
    if (share > STIR_SHARE && !(overlooksVideo && video.wasPlaying)) stirredAt = at;
  }
}

/** A costly screen takes longer than a pause to hand a frame over, so the first that it gives is likely to be an old one. */
function costlyPauseMs(isFirst: boolean): number {
  return isFirst ? 2 * PAUSE_MS : 0;
}

function enqueue(backlog: Moment[], moment: Moment): void {
  if (backlog.at(-1)?.isRepeat) backlog.pop();
  // Once the screen has come to rest, the frames of the animation that led there are not worth a read.
  while (moment.still && backlog.length > 0 && isMidAnimation(backlog.at(-1)!)) backlog.pop();
  backlog.push(moment);
  const frames = new Set(backlog.map(({ observation }) => observation.frame)).size;
  if (backlog.length < 4 || frames * moment.observation.frame.pixels.length <= BACKLOG_BYTES) return;
  // The moment to drop is the one that leaves the shortest gap, and a still one only if there is no other.
  const costs = backlog.slice(1, -1).map((each, index) => {
    return backlog[index + 2]!.at - backlog[index]!.at + (each.still ? 1e9 : 0);
  });
  backlog.splice(costs.indexOf(Math.min(...costs)) + 1, 1);
}

function isMidAnimation({ still, at, stirredAt }: Moment): boolean {
  return !still && at - stirredAt < QUIET_MS;
}
