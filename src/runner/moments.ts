import type { Capture } from "../desktop/desktop.js";
import { changedShare } from "../screen/pixels.js";
import type { Stage } from "./run.js";

const SAMPLE_MS = 25;
/** Six frames at 60 Hz with no change: no toolkit's animation pauses that long. */
export const QUIET_MS = 100;
/** A change to more of the screen than this is a redraw or an animation. A caret, spinner, clock or toast is less. */
const STIR_SHARE = 0.04;
/** How often a screen that keeps changing is read: in small ways, and in large. */
const FLICKER_READ_MS = 50;
const STIR_READ_MS = 150;
/** Frames that may wait for a busy reader. Eight of 1440x1080. */
const BACKLOG_BYTES = 50_000_000;

/** A capture that is worth reading. */
export interface Moment extends Capture {
  at: number;
  /** No pixel has changed for `QUIET_MS`. */
  still: boolean;
  /** When a large part of the screen last changed. */
  stirredAt: number;
}

/**
 * The screen from now on, in order, ending with the first moment at which `isOver` is true of the time gone by. Frames
 * are taken while the caller is busy reading, so a toast is not missed for a slow read.
 */
export async function* moments(run: Stage, isOver: (ms: number) => boolean): AsyncGenerator<Moment> {
  const backlog: Moment[] = [];
  const done = new AbortController();
  let wake = (): void => undefined;
  let ended = false;
  const sampling = sample(run, isOver, done.signal, (moment) => {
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
  } finally {
    done.abort(null);
    await settled;
  }
}

async function sample(
  run: Stage,
  isOver: (ms: number) => boolean,
  done: AbortSignal,
  emit: (moment: Moment) => void,
): Promise<void> {
  const { clock, desktop, signal } = run;
  const start = clock.now();
  let [changedAt, stirredAt, readAt] = [start, start, start];
  let previous: Capture | undefined;
  let told: "nothing" | "paused" | "still" = "nothing";
  for (;;) {
    signal.throwIfAborted();
    const at = clock.now();
    const isLast = isOver(at - start);
    const capture = await desktop.capture();
    const share = previous ? changedShare(previous.frame, capture.frame) : 0;
    const changed = share > 0 || !previous || !hasSameWindows(previous, capture);
    const restsAsBefore = !previous && capture.frame === run.stillFrame;
    previous = capture;
    if (changed && told === "still") readAt = at;
    if (changed) [changedAt, told] = [restsAsBefore ? -Infinity : clock.now(), "nothing"];
    if (share > STIR_SHARE) stirredAt = at;

    const still = at - changedAt >= QUIET_MS;
    // A frame is read as soon as the screen pauses on it, so that the reading is ready when it proves still.
    const due =
      changed && !still
        ? at - readAt >= (share > STIR_SHARE ? STIR_READ_MS : FLICKER_READ_MS)
        : told !== (still ? "still" : "paused");
    if (due || isLast) {
      emit({ ...capture, at, still, stirredAt });
      readAt = at;
      if (still) [told, run.stillFrame] = ["still", capture.frame];
      else if (!changed) told = "paused";
    }
    if (isLast) return;
    await clock.sleep(SAMPLE_MS, done);
  }
}

/** A window that opens out of sight changes no pixel. */
function hasSameWindows(a: Capture, b: Capture): boolean {
  return a.windows.length === b.windows.length && String(a.hiddenTitles) === String(b.hiddenTitles);
}

function enqueue(backlog: Moment[], moment: Moment): void {
  // Once the screen has come to rest, the frames of the animation that led there are not worth a read.
  while (moment.still && backlog.length > 0 && isMidAnimation(backlog.at(-1)!)) backlog.pop();
  backlog.push(moment);
  const frames = new Set(backlog.map(({ frame }) => frame)).size;
  if (backlog.length < 4 || frames * moment.frame.pixels.length <= BACKLOG_BYTES) return;
  // The moment to drop is the one that leaves the shortest gap, and a still one only if there is no other.
  const costs = backlog.slice(1, -1).map((each, index) => {
    return backlog[index + 2]!.at - backlog[index]!.at + (each.still ? 1e9 : 0);
  });
  backlog.splice(costs.indexOf(Math.min(...costs)) + 1, 1);
}

function isMidAnimation({ still, at, stirredAt }: Moment): boolean {
  return !still && at - stirredAt < QUIET_MS;
}
