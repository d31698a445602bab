import type { Box } from "../base/boxes.js";
import { clock } from "../base/clock.js";
import { isWanted, needsOfCues, type TaggedCue } from "../evidence/cues/kinds.js";
import { needsAny, type Needs } from "../evidence/needs.js";
import { isSameFrame, isSameObservation, type Observation } from "../evidence/observation.js";
import { isSameIn } from "../evidence/pixels.js";
import type { View } from "../evidence/view.js";
import { Calm, STEADY_MS } from "./calm.js";
import { moments, type Moment } from "./moments.js";
import type { Stage } from "./stage.js";
import { repeatMsFor, viewOf, type Haste, type Viewing } from "./viewing.js";

/** A page's transitions are over by then. Until it is still, a frame is only glanced at for so long. */
const HURRIED_MS = 600;

export interface Watch {
  cues: readonly TaggedCue[];
  /** What each view must have, besides what its cues need. */
  needs?: Needs;
  ms: number;
  /** The view that ended the last wait. The time for which it stayed while it was being read counts towards `ms`. */
  after?: View;
  /** Ends the wait once it is true of a still screen. It is shown every view, in order. */
  until: (view: View) => boolean | Promise<boolean>;
  /** The places whose pixels make `until` true of a view. The time that they were the same before the wait counts. */
  restsOn?: (view: View) => readonly Box[];
  /** Ends the wait as soon as it is true. */
  atOnce?: (view: View) => boolean;
  /** A view that `until` accepts is the result even with a pop-up in it: the pop-up can wait, and a toast cannot. */
  isVerdict?: boolean;
  /** The screen before an action, if that was only glanced at. While it still shows, it has no news. */
  glanced?: Observation;
}

/** Reads the screen as it is now, once any pop-up is out of the way. */
export async function observe(stage: Stage, cues: readonly TaggedCue[], needs?: Needs, haste?: Haste): Promise<View> {
  const view = await read(stage, await stage.screen.observe(), cues, { needs, haste });
  return isPopupShowing(stage, view) ? watch(stage, { cues, needs, ms: STEADY_MS * 2, until: () => true }) : view;
}

/** Watches the screen for at most `ms`, and gives the view that ended the wait. The time starts again after each pop-up. */
export async function watch(stage: Stage, wait: Watch): Promise<View> {
  for (;;) {
    let wanted = false;
    const view = await watchOnce(stage, {
      ...wait,
      ms: Math.max(0, wait.ms - stayedMs(stage, wait.after)),
      async until(view) {
        wanted = await wait.until(view);
        return wanted || isPopupShowing(stage, view);
      },
    });
    const isEvidence = wait.isVerdict && wanted;
    if (!isPopupShowing(stage, view) || isEvidence || wait.atOnce?.(view)) return view;
    await stage.popups!.dismiss(view);
  }
}

/** Only pixels were watched while a view was read, so no time counts for cues that need more than those. */
function stayedMs({ stayed }: Stage, view: View | undefined): number {
  if (!stayed || !view || needsAny(needsOfCues(view.sought))) return 0;
  return isSameFrame(stayed.frame, view.frame) ? stayed.ms : 0;
}

async function watchOnce(stage: Stage, wait: Watch): Promise<View> {
  const { cues, needs, ms, until, restsOn, atOnce, isVerdict } = wait;
  const hurriedUntil = isVerdict ? clock.now() + HURRIED_MS : 0;
  let view: View | undefined;
  let trueSince = Infinity;
  const repeatMs = repeatMsFor([...cues, ...(stage.popups?.cues ?? [])], needs);
  const areWidgets = cues.length > 0 && cues.every(({ kind }) => kind === "widget");
  // An unwanted text may come at any time, so for that the wait runs its course.
  const overlooksVideo = cues.every(isWanted);
  const deadline = clock.now() + ms;
  stage.stayed = undefined;
  // Only a costly screen gives so few frames that they can be kept.
  const calm = stage.screen.isCostly ? (stage.calm ??= new Calm()) : undefined;
  const sampling = { repeatMs, isFirstRead: areWidgets, overlooksVideo, calm, metSince: () => trueSince };
  for await (const moment of moments(stage, ms, sampling)) {
    // Widgets that are right are asked about again once their animation is over, and not at each of its frames.
    const isTooSoon = trueSince < Infinity && moment.at < trueSince + STEADY_MS;
    if (areWidgets && isTooSoon && moment.isMoving && !moment.isLast) {
      // The reader keeps up, so that the last read has little left to do.
      await stage.reader.read(moment.observation.frame, [], stage.signal, moment.observation.surfaces);
      continue;
    }
    const hasNoNews = isTooSoon && !moment.still && !moment.isLast && view && showsAsIn(view, moment.observation);
    if (hasNoNews && overlooksVideo && stage.hasVideo) continue;
    const haste = moment.at < hurriedUntil ? hasteFor(moment, wait) : undefined;
    view = await read(stage, moment.observation, cues, { moment, needs, haste });
    const isTrue = await until(view);
    trueSince = isTrue ? Math.min(trueSince, moment.at) : Infinity;
    const steady =
      moment.at >= Math.max(trueSince, moment.stirredAt) + STEADY_MS ||
      (isTrue && restsOn && calm?.hasKept(restsOn(view), view.frame, moment.at));
    if (!atOnce?.(view) && !(isTrue && (moment.still || steady))) continue;
    if (moment.still && (stage.changedAt ?? 0) < moment.at)
      stage.stayed = { frame: view.frame, ms: Math.max(0, Math.min(clock.now(), deadline) - moment.at) };
    return view;
  }
  return view!;
}

/** Whether each cue of a view has a place, whose pixels are the same in a later observation. */
function showsAsIn(view: View, { frame }: Observation): boolean {
  const boxes = view.sought.map((cue) => view.resultOf(cue).box);
  return boxes.every((box) => box && isSameIn(view.frame, frame, box));
}

function hasteFor({ observation, still, isLast, isFirst }: Moment, { cues, glanced }: Watch): Haste | undefined {
  if (isLast) return undefined;
  // A costly screen lags, so what it shows right after an action is not worth the search that an absence takes.
  if (isFirst && !still && !cues.every(isWanted)) return "always";
  if (glanced && isSameObservation(observation, glanced)) return "always";
  return still ? undefined : "unless-met";
}

function isPopupShowing({ popups }: Stage, view: View): boolean {
  return popups?.isShowing(view) ?? false;
}

/** Reads one observation, and deals with no pop-up. */
export async function read(
  stage: Stage,
  observation: Observation,
  cues: readonly TaggedCue[],
  options: Viewing = {},
): Promise<View> {
  const view = await viewOf(stage, observation, [...cues, ...(stage.popups?.cues ?? [])], options);
  stage.signal.throwIfAborted();
  for (const each of stage.listeners) each.onView?.(view);
  // An app's window goes a moment before its exit is known, and a halt should show what it last showed.
  if (observation.windows.length > 0 || !stage.lastView) stage.lastView = view;
  return view;
}

/** An app that opens on a video or an animation is never still. */
const FIRST_STILL_LIMIT_MS = 3000;

/** A window that stays blank is left to the steps: it meets no cue, and their first action may be what fills it. */
export async function waitUntilDrawn(stage: Stage): Promise<void> {
  const ms = stage.startMs ?? FIRST_STILL_LIMIT_MS;
  const deadline = clock.now() + ms;
  let drawnAt = Infinity;
  await watch(stage, {
    cues: [],
    ms,
    until({ drawn, at }) {
      if (drawn) drawnAt = Math.min(drawnAt, at);
      return drawn;
    },
    atOnce: ({ at }) => at >= drawnAt + FIRST_STILL_LIMIT_MS,
  });
  // A window that was drawn only at the last moment has had no time to come to rest.
  if (clock.now() >= deadline) await watch(stage, { cues: [], ms: FIRST_STILL_LIMIT_MS, until: () => true });
}
