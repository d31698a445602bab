import type { Capture } from "../desktop/desktop.js";
import type { Cue, SnapshotCue } from "../dsl/cues.js";
import { isSnapshot, isWanted, subjectOf } from "../dsl/parts.js";
import type { Point } from "../dsl/targets.js";
import type { CueState } from "../log/events.js";
import { contains, middle } from "../screen/boxes.js";
import { isInText } from "../screen/cues/match.js";
import { compare, type Difference } from "../screen/pictures/compare.js";
import { blackedOut, cut, type Picture } from "../screen/pictures/picture.js";
import { isBlank } from "../screen/pixels.js";
import type { Box, Frame, Look, Occurrence, Sighting, Word } from "../screen/types.js";
import type { Concealed } from "../secrets/secrets.js";
import type { Moment } from "./moments.js";
import type { Stage } from "./run.js";
import type { Observation } from "./verdict.js";

/** A panel or a notification covers less of a window than this. */
const MOST_COVERED = 0.25;

/** One frame, read, and searched for some cues. Cues are matched on the true text; only masked text is logged. */
export class View implements Observation {
  readonly frame: Frame;
  readonly at: number;
  readonly still: boolean;
  /** A window of the app shows something. Until one does, the absence of a text proves nothing. */
  readonly drawn: boolean;
  readonly #differences = new Map<SnapshotCue, Difference | undefined>();
  #concealed?: Concealed;

  private constructor(
    readonly capture: Capture & Partial<Moment>,
    readonly look: Look,
    readonly sought: readonly Cue[],
    private readonly run: Pick<Stage, "secrets" | "pictures" | "clock">,
  ) {
    this.frame = capture.frame;
    this.at = capture.at ?? run.clock.now();
    this.still = capture.still ?? false;
    this.drawn = capture.windows.some((box) => !isBlank(capture.frame, box));
  }

  static async of(capture: Capture, cues: readonly Cue[], run: Stage): Promise<View> {
    const texts = cues.filter((cue) => !isSnapshot(cue));
    const queries = texts.map((cue) => {
      const { text, region } = subjectOf(cue);
      return { text, want: isWanted(cue), region: region && onScreen(region, capture) };
    });
    const look = await run.reader.look(capture.frame, queries, run.signal, capture.surfaces);
    return new View(capture, look, [...texts, ...cues.filter(isSnapshot)], run);
  }

  get concealed(): Concealed {
    return (this.#concealed ??= this.run.secrets.conceal(this.look.lines));
  }

  get screen(): string {
    return this.concealed.lines.join("\n");
  }

  sees(cue: Cue): boolean {
    return this.#sighting(cue).seen;
  }

  meets(cue: Cue): boolean {
    return isWanted(cue) ? this.sees(cue) : !this.sees(cue) && !this.whyUnknown(cue);
  }

  placesOf(cue: Cue): Occurrence[] {
    const { seen, box, places } = this.#sighting(cue);
    return places ?? (seen && box ? [box] : []);
  }

  /** For unwanted text that was not seen: why that is no proof that it is not there. */
  whyUnknown(cue: Cue): string | undefined {
    if (isWanted(cue) || this.sees(cue)) return undefined;
    if (!this.drawn) return "the app shows nothing";
    if (Number(this.capture.coveredShare) > MOST_COVERED) return "another program's window covers much of the app";
    return this.#sighting(cue).isUnknown ? "the screen has too much that could not be read" : undefined;
  }

  /** For text that is taken from these words: if it is a secret, however misread, it is masked from now on. */
  hideIfSecret(text: string, words: readonly Word[]): void {
    const { secrets } = this.run;
    const hidden = words.filter((word) => this.concealed.words.has(word));
    const isPartOfOne = hidden.some((word) => word.text.includes(text) || text.includes(word.text));
    if (isPartOfOne || secrets.maskOutput(text) !== text) secrets.alsoHide(text);
  }

  /** The whole line that a cue was seen in, masked. */
  lineOf(cue: Cue): string | undefined {
    const { box } = this.#sighting(cue);
    return this.concealed.lines[this.look.lines.findIndex((line) => box && contains(line.box, middle(box)))];
  }

  /** There are cues, and all of them hold. */
  holds(cues: readonly Cue[]): boolean {
    return cues.length > 0 && cues.every((cue) => this.meets(cue));
  }

  states(cues: readonly Cue[]): CueState[] {
    return cues.map((cue) => {
      const { seen, box, closestLine, likely, title } = this.#sighting(cue);
      const want = isWanted(cue);
      const closest = want && !seen && closestLine !== undefined ? this.concealed.lines[closestLine] : undefined;
      const differs = isSnapshot(cue) ? this.difference(cue)?.how : undefined;
      const [read, hiddenWindow] = [likely, title].map((text) => text && this.run.secrets.maskOutput(text));
      const doubts = { likely: read, hiddenWindow, unknown: this.whyUnknown(cue) };
      return { cue: String(subjectOf(cue).text), want, seen, box, closest, differs, ...doubts };
    });
  }

  /** What a snapshot's region shows now, with any secret blacked out. */
  picture(cue: SnapshotCue): Picture {
    const { area, secrets } = this.#areaOf(cue);
    return secrets.length > 0 ? blackedOut(cut(this.frame, area), secrets) : cut(this.frame, area);
  }

  difference(cue: SnapshotCue): Difference | undefined {
    if (!this.#differences.has(cue)) {
      const stored = this.run.pictures.get(cue.snapshot);
      const masks = [...(cue.masks ?? []), ...this.#areaOf(cue).secrets];
      this.#differences.set(
        cue,
        stored ? compare(this.picture(cue), stored, masks, cue.tolerance ?? 0) : { how: "there is none yet" },
      );
    }
    return this.#differences.get(cue);
  }

  #areaOf({ region }: SnapshotCue): { area: Box; secrets: Box[] } {
    const area = region ? onScreen(region, this.capture) : (this.capture.main ?? { x: 0, y: 0, width: 0, height: 0 });
    return { area, secrets: this.concealed.boxes.map((box) => ({ ...box, x: box.x - area.x, y: box.y - area.y })) };
  }

  #sighting(cue: Cue): Sighting & { title?: string } {
    if (isSnapshot(cue)) return { seen: !this.difference(cue), box: this.#areaOf(cue).area };
    const sighting = this.look.sightings[this.sought.indexOf(cue)]!;
    const { text, region } = subjectOf(cue);
    if (sighting.seen || region || isWanted(cue)) return sighting;
    const title = this.capture.hiddenTitles?.find((each) => isInText(each, text));
    return title === undefined ? sighting : { seen: true, box: null, title };
  }
}

/** A point or region, measured from the screen's corner. */
export function onScreen<Place extends Point>(
  { relativeTo, ...place }: Place,
  { main }: Capture,
): Omit<Place, "relativeTo"> {
  const origin = (relativeTo === "window" && main) || { x: 0, y: 0 };
  return { ...place, x: place.x + origin.x, y: place.y + origin.y };
}
