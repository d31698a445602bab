/** A pick with less confidence halts, and so does a step with a lower score. */
export const LEAST_CONFIDENCE = 0.5;
export const LEAST_SCORE = 0.6;

/** What a judge is told of the screen. Secrets are already masked. */
export interface Evidence {
  goal: string;
  done: string;
  screen: string;
  cues: { cue: string; want: boolean; seen: boolean; kind?: string; actual?: string; unknown?: string }[];
  /** There are cues, and all of them hold. */
  cuesHold: boolean;
  /** The step as it was written, for a lockfile to know it by. */
  definition: unknown;
  /** Text that may differ from run to run. */
  volatile: readonly (string | RegExp)[];
}

export interface PickQuestion extends Evidence {
  /** The step's candidates that are offered, then the three built-in ones. */
  table: { id: string; does: string }[];
  /** The picks of this step's earlier tries. */
  tried: string[];
  /** A `once` candidate of this step has been carried out. */
  onceSpent: boolean;
  /** The step may need no action: this is a retry, or the run has not acted yet and is resumed, attached or at an optional step. */
  mayBeDone: boolean;
}

export interface Choice {
  id: string;
  confidence: number;
}

/** Calls to a model, and their tokens. */
export interface Usage {
  calls: number;
  input_tokens: number;
  output_tokens: number;
}

/** Picks a candidate and scores a postcondition. It never composes an action. One judge serves one run. */
export interface Judge {
  name: string;
  /** A blind judge verifies nothing, so no cue, hold or check can pass or fail its run. */
  blind?: boolean;
  usage?: Usage;
  pick(question: PickQuestion, signal: AbortSignal): Promise<Choice>;
  /** How likely it is that `done` is true, or null if the judge cannot say. */
  score(evidence: Evidence, signal: AbortSignal): Promise<number | null>;
}

export interface JudgeOptions {
  /** The longest wait for one answer, retries included. */
  timeoutMs: number;
  model?: string;
  /** Removes secrets from a text. */
  mask: (text: string) => string;
}

export function noUsage(): Usage {
  return { calls: 0, input_tokens: 0, output_tokens: 0 };
}
