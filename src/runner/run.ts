import type { Context } from "../dsl/steps.js";
import type { Hooks } from "../dsl/valid.js";
import type { TaggedCue } from "../evidence/cues/kinds.js";
import type { Judge } from "../judge/judge.js";
import type { AppSession } from "../session/app-session.js";
import type { StepFollower } from "./follower.js";
import type { Log } from "./log.js";
import type { Passage } from "./passage.js";
import type { JourneyPopups } from "./popups.js";

/** What steps are run with. */
export interface Run {
  session: AppSession;
  judge: Judge;
  /** With none, the steps leave no trace, as while `author` goes through a journey. */
  log?: Log;
  /** Asks a step's check. With none, no check is asked. */
  check?: Hooks["check"];
  /** What a check is given. */
  ctx: Context;
  popups?: JourneyPopups;
  /** Text that must not show at any time. */
  never: readonly TaggedCue[];
  follower?: StepFollower;
  fromStep: number;
  /** It goes on after a halt, as the studio does. */
  hasHalted?: boolean;
  strict: boolean;
  failsOnException?: boolean;
  /** A clean exit is no halt in any step, since the caller decides whether it was meant. */
  mayExit?: boolean;
  /** In a plain-language journey, the sentences under way. */
  passage?: Passage;
  /** The screen's lines before the last step's input, masked. Left out until the run has sent some. */
  beforeInput?: string[];
}
