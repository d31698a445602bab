import { contains, middle } from "../base/boxes.js";
import { clock } from "../base/clock.js";
import type { CueState } from "../log/events.js";
import type { Concealed, Secrets } from "../secrets/secrets.js";
import type { CueResult } from "./cues/kind.js";
import { cueKindOf, isWanted, type TaggedCue } from "./cues/kinds.js";
import type { Observation, Scene } from "./observation.js";
import type { Pictures } from "./pictures/picture.js";
import { isBlank } from "./pixels.js";
import type { Answer, Frame, Occurrence, Reader, Reading, Word } from "./types.js";
import type { CueEvidence } from "./verdict.js";

/** A panel or a notification covers less of a window than this. */
const MOST_COVERED = 0.25;

/** What it takes to read an observation. */
export interface ViewParts {
  reader: Reader;
  secrets: Secrets;
  pictures: Pictures;
  signal: AbortSignal;
}

/** When an observation was taken, and whether the screen had come to rest. */
export type Timing = Pick<CueEvidence, "at" | "still">;

/** One observation, read, and searched for some cues. Cues are matched on the true text; only masked text is logged. */
export class View implements CueEvidence {
  readonly frame: Frame;
  readonly at: number;
  readonly still: boolean;
  /** A window of the app shows something. Until one does, the absence of a text proves nothing. */
  readonly drawn: boolean;
  readonly #results = new Map<string, CueResult>();
  #concealed?: Concealed;

  private constructor(
    readonly observation: Observation,
    readonly reading: Reading,
    readonly sought: readonly TaggedCue[],
    /** The reader's answers, by `keyOf` their cues. */
    private readonly answers: ReadonlyMap<string, Answer>,
    private readonly parts: Pick<ViewParts, "secrets" | "pictures">,
    timing: Timing,
  ) {
    this.frame = observation.frame;
    this.at = timing.at;
    this.still = timing.still;
    this.drawn = observation.windows.some((box) => !isBlank(observation.frame, box));
  }

  static async of(
    observation: Observation,
    cues: readonly TaggedCue[],
    parts: ViewParts,
    timing: Timing = { at: clock.now(), still: false },
  ): Promise<View> {
    const asked = cues.flatMap((cue) => {
      const query = cueKindOf(cue).queryOf?.(cue, observation);
      return query ? [{ cue, query: { ...query, want: isWanted(cue) } }] : [];
    });
    const queries = asked.map(({ query }) => query);
    const reading = await parts.reader.read(observation.frame, queries, parts.signal, observation.surfaces);
    const answers = new Map(asked.map(({ cue }, at) => [keyOf(cue), reading.answers[at]!]));
    return new View(observation, reading, cues, answers, parts, timing);
  }

  get scene(): Scene {
    return { ...this.observation, lines: this.reading.lines };
  }

  get concealed(): Concealed {
    return (this.#concealed ??= this.parts.secrets.conceal(this.reading.lines));
  }

  get screen(): string {
    return this.concealed.lines.join("\n");
  }

  /** Whether it was searched for this cue. Only such a one may be asked about. */
  hasSought(cue: TaggedCue): boolean {
    return this.sought.some((each) => keyOf(each) === keyOf(cue));
  }

  resultOf(cue: TaggedCue): CueResult {
    const key = keyOf(cue);
    const result =
      this.#results.get(key) ??
      cueKindOf(cue).evaluate(cue, {
        observation: this.observation,
        isWanted: isWanted(cue),
        answer: this.answers.get(key),
        pictures: this.parts.pictures,
        secretBoxes: () => this.concealed.boxes,
      });
    this.#results.set(key, result);
    return result;
  }

  sees(cue: TaggedCue): boolean {
    return this.resultOf(cue).seen;
  }

  meets(cue: TaggedCue): boolean {
    return isWanted(cue) ? this.sees(cue) : !this.sees(cue) && !this.whyUnknown(cue);
  }

  /** There are cues, and all of them hold. */
  holds(cues: readonly TaggedCue[]): boolean {
    return cues.length > 0 && cues.every((cue) => this.meets(cue));
  }

  placesOf(cue: TaggedCue): Occurrence[] {
    const { seen, box, places } = this.resultOf(cue);
    return places ?? (seen && box ? [box] : []);
  }

  /** For an unwanted cue that was not seen: why that is no proof that it is not there. */
  whyUnknown(cue: TaggedCue): string | undefined {
    if (isWanted(cue) || this.sees(cue)) return undefined;
    if (!this.drawn) return "the app shows nothing";
    if (Number(this.observation.coveredShare) > MOST_COVERED) return "another program's window covers much of the app";
    return this.resultOf(cue).isUnknown ? "the screen has too much that could not be read" : undefined;
  }

  /** For text that is taken from these words: if it is a secret, however misread, it is masked from now on. */
  hideIfSecret(text: string, words: readonly Word[]): void {
    const { secrets } = this.parts;
    const hidden = words.filter((word) => this.concealed.words.has(word));
    const isPartOfOne = hidden.some((word) => word.text.includes(text) || text.includes(word.text));
    if (isPartOfOne || secrets.maskOutput(text) !== text) secrets.alsoHide(text);
  }

  /** The whole line that a cue was seen in, masked. Text that only the second look found is in none. */
  lineOf(cue: TaggedCue): string | undefined {
    const [box] = this.resultOf(cue).places ?? [];
    return this.concealed.lines[this.reading.lines.findIndex((line) => box && contains(line.box, middle(box)))];
  }

  /** A cue's state, as the log has it. */
  stateOf(cue: TaggedCue): CueState {
    const { seen, box, closestLine, likely, hiddenWindow, difference } = this.resultOf(cue);
    const want = isWanted(cue);
    const masked = (text?: string): string | undefined => text && this.parts.secrets.maskOutput(text);
    return {
      cue: String(cueKindOf(cue).nameOf(cue)),
      want,
      seen,
      box,
      closest: want && !seen && closestLine !== undefined ? this.concealed.lines[closestLine] : undefined,
      differs: difference?.how,
      likely: masked(likely),
      hiddenWindow: masked(hiddenWindow),
      unknown: this.whyUnknown(cue),
    };
  }

  states(cues: readonly TaggedCue[]): CueState[] {
    return cues.map((cue) => this.stateOf(cue));
  }
}

/** The same for two cues that were written alike. */
function keyOf({ written }: TaggedCue): string {
  return JSON.stringify(written, (_, value: unknown) => (value instanceof RegExp ? [String(value)] : value));
}
