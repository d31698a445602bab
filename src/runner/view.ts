import type { Capture } from "../desktop/desktop.js";
import type { Cue } from "../dsl/cues.js";
import type { CueState } from "../log/events.js";
import { isBlank } from "../screen/pixels.js";
import type { Frame, Look, Query } from "../screen/types.js";
import type { Concealed, Secrets } from "../secrets/secrets.js";

/** One frame, read, and searched for some cues. Cues are matched on the true text; only masked text leaves here. */
export class View {
  readonly frame: Frame;
  /** A window of the app shows something. Until one does, the absence of a text proves nothing. */
  readonly drawn: boolean;
  #concealed?: Concealed;

  constructor(
    { frame, windows }: Capture,
    private readonly look: Look,
    readonly sought: readonly Cue[],
    private readonly secrets: Secrets,
  ) {
    this.frame = frame;
    this.drawn = windows.some((box) => !isBlank(frame, box));
  }

  get concealed(): Concealed {
    return (this.#concealed ??= this.secrets.conceal(this.look.lines));
  }

  get screen(): string {
    return this.concealed.lines.join("\n");
  }

  sees(cue: Cue): boolean {
    return this.look.sightings[this.sought.indexOf(cue)]!.seen;
  }

  meets(cue: Cue): boolean {
    return queryOf(cue).want ? this.sees(cue) : this.drawn && !this.sees(cue);
  }

  /** There are cues, and all of them hold. */
  holds(cues: readonly Cue[]): boolean {
    return cues.length > 0 && cues.every((cue) => this.meets(cue));
  }

  states(cues: readonly Cue[]): CueState[] {
    return cues.map((cue) => {
      const { text, want } = queryOf(cue);
      const { seen, box, closestLine } = this.look.sightings[this.sought.indexOf(cue)]!;
      const closest = want && !seen && closestLine !== undefined ? this.concealed.lines[closestLine] : undefined;
      return { cue: String(text), want, seen, box, closest };
    });
  }
}

export function queryOf(cue: Cue): Query {
  return typeof cue === "string" || cue instanceof RegExp
    ? { text: cue, want: true }
    : { text: cue.absent, want: false };
}

export function isWanted(cue: Cue): boolean {
  return queryOf(cue).want;
}

/** A cue's text, as a message quotes it. */
export function quote(cue: Cue): string {
  const { text } = queryOf(cue);
  return typeof text === "string" ? `"${text}"` : String(text);
}
