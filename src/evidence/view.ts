import { contains, middle } from "../base/boxes.js";
import { clock } from "../base/clock.js";
import type { CueState } from "../log/events.js";
import type { Concealed, Secrets } from "../secrets/secrets.js";
import type { CueResult } from "./cues/kind.js";
import { cueKindOf, isWanted, needsOfCues, type TaggedCue } from "./cues/kinds.js";
import type { Observation, Scene } from "./observation.js";
import type { Pictures } from "./pictures/picture.js";
import { isBlank, isSameIn } from "./pixels.js";
import { outlineOf } from "./tree/outline.js";
import type { Tree } from "./tree/tree.js";
import type { Answer, Frame, Occurrence, Query, Reader, Reading, Word } from "./types.js";
import type { CueEvidence } from "./verdict.js";
import { isInDoubt, statementsOf, witnessed } from "./witness.js";

/** A panel or a notification covers less of a window than this. */
const MOST_COVERED = 0.25;

/** What it takes to read an observation. */
export interface ViewParts {
  reader: Reader;
  secrets: Secrets;
  pictures: Pictures;
  signal: AbortSignal;
  /** An observation's tree, if that is quick to read. */
  quickTree?: (observation: Observation) => Promise<Tree | undefined>;
}

/** When an observation was taken, and whether the screen had come to rest. */
export type Timing = Pick<CueEvidence, "at" | "still"> & {
  /** Only what is plain to see is read, so nothing is known to be absent. */ isGlance?: boolean;
};

/** One observation, read, and searched for some cues. Cues are matched on the true text; only masked text is logged. */
export class View implements CueEvidence {
  readonly frame: Frame;
  readonly scene: Scene;
  readonly at: number;
  readonly still: boolean;
  readonly isGlance?: boolean;
  /** A window of the app shows something. Until one does, the absence of a text proves nothing. */
  readonly drawn: boolean;
  readonly #results = new Map<string, CueResult>();
  #concealed?: Concealed;

  private constructor(
    readonly observation: Observation,
    readonly reading: Reading,
    readonly sought: readonly TaggedCue[],
    /** The reader's answers, by `keyOf` their cues. */
    private readonly answers: ReadonlyMap<string, readonly Answer[]>,
    private readonly parts: Pick<ViewParts, "secrets" | "pictures">,
    timing: Timing,
  ) {
    this.frame = observation.frame;
    this.scene = { ...observation, lines: reading.lines };
    this.at = timing.at;
    this.still = timing.still;
    this.isGlance = timing.isGlance;
    this.drawn = observation.windows.some((box) => !isBlank(observation.frame, box));
  }

  static async of(
    observation: Observation,
    cues: readonly TaggedCue[],
    parts: ViewParts,
    timing: Timing = { at: clock.now(), still: false },
  ): Promise<View> {
    const { isGlance } = timing;
    const quickTree = observation.tree ? () => Promise.resolve(observation.tree) : parts.quickTree;
    const askApp = quickTree && (async () => statementsOf({ ...observation, tree: await quickTree(observation) }));
    const asked = cues.map((cue) => queriesOf(cue, observation).map((query) => ({ ...query, isGlance, askApp })));
    const read = (queries: readonly Query[]): Promise<Reading> =>
      parts.reader.read(observation.frame, queries, parts.signal, observation.surfaces);
    const reading = await read(asked.flat());
    const look = async (query: Query): Promise<Answer> => (await read([query])).answers[0]!;
    const all = [...reading.answers];
    const answers = new Map<string, Answer[]>();
    for (const [at, cue] of cues.entries()) {
      const own = all.splice(0, asked[at]!.length);
      if (takesWitness(cue) && own[0])
        own[0] = await witnessed(observation, reading.lines, asked[at]![0]!, own[0], look);
      answers.set(keyOf(cue), own);
    }
    return new View(observation, reading, cues, answers, parts, timing);
  }

  /** The cues that are wanted texts and were not read, or were read in doubt, and which the tree may settle. */
  unsettled(): { cue: TaggedCue; isInDoubt: boolean }[] {
    return this.sought
      .filter((cue) => isWanted(cue) && takesWitness(cue))
      .flatMap((cue) => {
        const [answer] = this.answers.get(keyOf(cue))!;
        const [query] = queriesOf(cue, this.observation);
        if (!answer || answer.isWitnessed || typeof query!.text !== "string") return [];
        const doubt = isInDoubt(this.reading.lines, query!, answer);
        return doubt || !answer.seen ? [{ cue, isInDoubt: doubt }] : [];
      });
  }

  /**
   * This view, with what a later one's tree says of the cues whose pixels were the same here. Without that, a cue that
   * needs the tree would seem to be news whenever the tree was not read before the action, and so would faint text
   * after a glance.
   */
  withWitnessOf(later: View): View {
    const lacksTree = !this.observation.tree && later.observation.tree !== undefined;
    if (!lacksTree && !this.isGlance) return this;
    const wasSame = (cue: TaggedCue): boolean => {
      const box = later.resultOf(cue).box ?? { ...this.frame, x: 0, y: 0 };
      return isSameIn(this.frame, later.frame, box);
    };
    const restsOnTree = (cue: TaggedCue): boolean =>
      Boolean(later.resultOf(cue).isWitnessed || needsOfCues([cue]).tree);
    const mayBeMissed = (cue: TaggedCue): boolean =>
      (lacksTree && restsOnTree(cue)) ||
      (Boolean(this.isGlance) && !this.sees(cue) && later.resultOf(cue).box !== null);
    const known = this.sought.filter((cue) => later.hasSought(cue) && mayBeMissed(cue) && wasSame(cue));
    if (known.length === 0) return this;
    const view = new View(this.observation, this.reading, this.sought, this.answers, this.parts, this);
    for (const cue of known) view.#results.set(keyOf(cue), later.resultOf(cue));
    return view;
  }

  /** The widgets that show, masked. Nothing if the tree was not read, or has none. */
  outline(mostLines?: number): string[] | undefined {
    const { tree } = this.observation;
    return tree?.widgets.length ? outlineOf(this.scene, tree, this.parts.secrets.maskOutput, mostLines) : undefined;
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
        scene: this.scene,
        isWanted: isWanted(cue),
        answers: this.answers.get(key) ?? [],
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

  /** For a cue that was not seen: why that is no proof that it is not there. */
  whyUnknown(cue: TaggedCue): string | undefined {
    const { seen, unknown, isUnknown } = this.resultOf(cue);
    if (seen) return undefined;
    if (!isWanted(cue) && this.isGlance) return "the screen was only glanced at";
    if (!isWanted(cue) && !this.drawn) return "the app shows nothing";
    if (!isWanted(cue) && this.observation.leftOut) return this.observation.leftOut;
    if (!isWanted(cue) && Number(this.observation.coveredShare) > MOST_COVERED)
      return "another program's window covers much of the app";
    return unknown ?? (isUnknown ? "the screen has too much that could not be read" : undefined);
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
    const { seen, box, closestLine, likely, hiddenWindow, difference, actual } = this.resultOf(cue);
    const kind = cueKindOf(cue);
    const want = isWanted(cue);
    const masked = (text?: string): string | undefined => text && this.parts.secrets.maskOutput(text);
    return {
      cue: String(kind.nameOf?.(cue) ?? kind.describe(cue)),
      kind: kind.nameOf ? undefined : cue.kind,
      want,
      seen,
      box,
      closest: want && !seen && closestLine !== undefined ? this.concealed.lines[closestLine] : undefined,
      differs: difference?.how,
      likely: masked(likely),
      hiddenWindow: masked(hiddenWindow),
      unknown: masked(this.whyUnknown(cue)),
      actual: seen === want ? undefined : masked(actual),
    };
  }

  states(cues: readonly TaggedCue[]): CueState[] {
    return cues.map((cue) => this.stateOf(cue));
  }
}

function queriesOf(cue: TaggedCue, observation: Observation): Query[] {
  return (cueKindOf(cue).queriesOf?.(cue, observation) ?? []).map((query) => ({ want: isWanted(cue), ...query }));
}

/** A count would be thrown out by one place that the tree settles among several. */
function takesWitness(cue: TaggedCue): boolean {
  return cue.kind === "text" || (cue.kind === "placedText" && !cue.count);
}

/** The same for two cues that were written alike. */
function keyOf({ written }: TaggedCue): string {
  return JSON.stringify(written, (_, value: unknown) => (value instanceof RegExp ? [String(value)] : value));
}
