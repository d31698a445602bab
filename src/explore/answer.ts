import { without } from "../base/text.js";
import { hasSameWindows, isSameFrame } from "../evidence/observation.js";
import type { View } from "../evidence/view.js";
import { promisesDialog, type Move } from "./moves.js";

/** The wait for an app that has taken an input to show something for it: most often, and for a dialog to open. */
const ANSWER_MS = { usual: 350, dialog: 3000 };

/**
 * How to tell that an app has answered a move, with no cue to go by. A menu that has closed, or a button that is lit, is
 * no answer. `last` is the screen just before the move, and `beneath` the one before any menu was opened.
 */
export function answerTo(move: Move, last: View, beneath: View): { ms: number; isAnswer: (view: View) => boolean } {
  const isSlow = move.kind === "click" && promisesDialog(move.control);
  const linesOf = ({ reading }: View): string[] => reading.lines.map(({ text }) => text);
  const old = [...linesOf(last), ...linesOf(beneath)];
  const surfacesOf = ({ observation }: View): number => observation.surfaces?.length ?? 0;
  const isAnswer = (view: View): boolean =>
    !hasSameWindows(view.observation, last.observation) ||
    surfacesOf(view) > surfacesOf(last) ||
    // A status bar may say that the dialog is on its way.
    without(linesOf(view), old).length > (isSlow ? 1 : 0) ||
    ((move.kind === "leave" || move.control?.checked !== undefined) && !isSameFrame(view.frame, last.frame));
  return { ms: isSlow ? ANSWER_MS.dialog : ANSWER_MS.usual, isAnswer: (view) => view.drawn && isAnswer(view) };
}
