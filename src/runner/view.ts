import type { Capture } from "../desktop/desktop.js";
import type { Cue, SnapshotCue } from "../dsl/cues.js";
import { isSnapshot, isWanted, subjectOf } from "../dsl/parts.js";
import type { Point } from "../dsl/targets.js";
import type { CueState } from "../log/events.js";
import { compare, type Difference } from "../screen/pictures/compare.js";
import { blackedOut, cut, type Picture } from "../screen/pictures/picture.js";
import { isBlank } from "../screen/pixels.js";
import type { Box, Frame, Look, Sighting } from "../screen/types.js";
import type { Concealed } from "../secrets/secrets.js";
import type { Stage } from "./run.js";

/** One frame, read, and searched for some cues. Cues are matched on the true text; only masked text is logged. */
export class View {
  readonly frame: Frame;
  /** A window of the app shows something. Until one does, the absence of a text proves nothing. */
  readonly drawn: boolean;
  readonly #differences = new Map<SnapshotCue, Difference | undefined>();
  #concealed?: Concealed;

  private constructor(
    readonly capture: Capture,
    readonly look: Look,
    readonly sought: readonly Cue[],
    private readonly run: Pick<Stage, "secrets" | "pictures">,
  ) {
    this.frame = capture.frame;
    this.drawn = capture.windows.some((box) => !isBlank(capture.frame, box));
  }

  static async of(capture: Capture, cues: readonly Cue[], run: Stage): Promise<View> {
    const texts = cues.filter((cue) => !isSnapshot(cue));
    const queries = texts.map((cue) => {
      const { text, region } = subjectOf(cue);
      return { text, want: isWanted(cue), region: region && onScreen(region, capture) };
    });
    const look = await run.reader.look(capture.frame, queries, run.signal);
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
    return isWanted(cue) ? this.sees(cue) : this.drawn && !this.sees(cue);
  }

  /** There are cues, and all of them hold. */
  holds(cues: readonly Cue[]): boolean {
    return cues.length > 0 && cues.every((cue) => this.meets(cue));
  }

  states(cues: readonly Cue[]): CueState[] {
    return cues.map((cue) => {
      const { seen, box, closestLine } = this.#sighting(cue);
      const want = isWanted(cue);
      const closest = want && !seen && closestLine !== undefined ? this.concealed.lines[closestLine] : undefined;
      const differs = isSnapshot(cue) ? this.difference(cue)?.how : undefined;
      return { cue: String(subjectOf(cue).text), want, seen, box, closest, differs };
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

  #sighting(cue: Cue): Sighting {
    if (isSnapshot(cue)) return { seen: !this.difference(cue), box: this.#areaOf(cue).area };
    return this.look.sightings[this.sought.indexOf(cue)]!;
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
