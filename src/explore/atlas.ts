import { createHash } from "node:crypto";
import { landmarks } from "../author/cues.js";
import { isSelecting } from "../dsl/parts.js";
import type { Outcome } from "./driver.js";
import type { Fault } from "./faults/fault.js";
import { fieldsOf, goesForward, movesOn, type Move, type Path, type Taken } from "./moves.js";
import { closesScreen, whyHeldBack, type Limits } from "./safety.js";
import type { Control } from "./sight/control.js";
import { isSameShape, type Shape } from "./sight/shape.js";
import type { Sight } from "./sight/sight.js";

/** These bound the memory for an app that has no end, such as a calendar. */
const MOST = { screens: 500, controls: 400, texts: 50_000, faults: 200, inGroup: 12, repeats: 4, titles: 20 };

export interface Screen {
  /** From 1, in the order found. */
  number: number;
  shape: Shape;
  path: Path;
  /** One dialog may serve several commands, under a title for each. */
  titles: Set<string>;
  /** By key. `heldBack` says why one was left alone. */
  controls: Map<string, Pick<Control, "role" | "name" | "isItem"> & { heldBack?: string; isTried?: boolean }>;
  /** The moves that have been made on it. */
  moves: number;
}

/** A move that has not been made. */
export interface Untried {
  move: Move;
  screen: Screen;
  /** To where it was first seen to be possible. */
  path: Path;
  /** Orders moves that are otherwise equal. From 0 to 1, by the seed. */
  luck: number;
  misses: number;
}

export interface SeenFault extends Fault {
  path: Path;
  /** All that was done since the app started, for a fault that its path alone does not bring back. */
  history: Path;
}

/** All that is known of the app: its screens, what is left to try, and what came of the rest. */
export class Atlas {
  readonly screens: Screen[] = [];
  readonly untried = new Set<Untried>();
  readonly faults = new Map<string, SeenFault>();
  /** Those that are worth a flow. */
  readonly paths: Path[] = [];
  /** Every text and name that has been on the screen. */
  readonly texts = new Set<string>();
  /** Cues for the first screen. */
  firstCues: string[] = [];
  moves = 0;
  readonly #known = new Set<string>();
  readonly #repeats = new Map<string, number>();
  /** For each group of a screen: how many of it were tried, and how many of those led nowhere new. */
  readonly #groups = new Map<string, { tried: number; dull: number }>();
  readonly #results = new Set<string>();

  constructor(
    private readonly limits: Limits,
    private readonly seed: number,
    private readonly onScreen: (screen: Screen, sight: Sight) => void,
  ) {}

  begin(sight: Sight, faults: readonly Fault[]): void {
    if (this.screens.length === 0)
      this.firstCues = (sight.landmarks.length > 0 ? sight.landmarks : landmarks(sight.page)).slice(0, 2);
    this.#arrive(sight, []);
    this.#noteFaults(faults, [], []);
  }

  /** Takes in what came of a move that was untried. */
  note(untried: Untried, { taken, sight, faults, hasLeft }: Outcome, history: Path): void {
    const { move, screen } = untried;
    const path = [...untried.path, taken];
    this.untried.delete(untried);
    this.moves++;
    screen.moves++;
    this.#repeats.set(move.key, (this.#repeats.get(move.key) ?? 0) + 1);
    for (const { key } of [...(move.control ? [move.control] : []), ...(move.kind === "form" ? move.fields : [])]) {
      const control = screen.controls.get(key);
      if (control) Object.assign(control, hasLeft ? { heldBack: "it leads to another site" } : { isTried: true });
    }
    this.#noteFaults(faults, path, history);
    if (!sight) return;
    // Fields that took no plausible value are read-only.
    if (move.kind === "form" && move.variant === "plausible" && !taken.actions.some(isSelecting))
      for (const other of this.untried) if (fieldsOf(other.move) === fieldsOf(move)) this.untried.delete(other);

    const isFresh = (cue: unknown): boolean =>
      typeof cue === "string" && ![...this.texts].some((text) => text.includes(cue));
    const hasNewText = taken.cues.some(isFresh);
    const before = { screens: this.screens.length, untried: this.untried.size };
    this.#arrive(sight, path);
    const isNews = this.screens.length > before.screens || this.untried.size > before.untried;
    const group = this.#groupOf(untried);
    if (group) Object.assign(group, { tried: group.tried + 1, dull: group.dull + Number(!isNews) });
    const isSound = !faults.some(({ kind }) => kind === "exception" || kind === "bad-text");
    if (isSound && sight.layer.kind !== "menu" && (isNews || hasNewText || move.kind === "form"))
      this.#keep(path, taken);
  }

  noteTexts(texts: readonly string[]): void {
    if (this.texts.size < MOST.texts) for (const text of texts) this.texts.add(text.slice(0, 500));
  }

  /** A way out of a screen may itself be untried. */
  noteOnTheWay(outcome: Outcome, history: Path): void {
    const { move, from } = outcome.taken;
    const screen = this.screenLike(from);
    const same = [...this.untried].find((each) => each.screen === screen && each.move.key === move.key);
    if (same && !outcome.isMissed) this.note(same, outcome, history);
    else this.#noteFaults(outcome.faults, history, history);
  }

  #noteFaults(faults: readonly Fault[], path: Path, history: Path): void {
    for (const fault of faults) {
      const known = this.faults.get(fault.key);
      const isBetter = known ? path.length < known.path.length : this.faults.size < MOST.faults;
      if (isBetter) this.faults.set(fault.key, { ...fault, path, history: [...history] });
    }
  }

  /** How much is against trying it now, in moves, wherever the app is. */
  priceOf(untried: Untried): number {
    const { move, screen, luck, misses } = untried;
    const { tried = 0, dull = 0 } = this.#groupOf(untried) ?? {};
    const repeats = move.control && goesForward(move.control) ? 0 : (this.#repeats.get(move.key) ?? 0);
    const isSpent = tried >= MOST.inGroup || (repeats >= MOST.repeats && !closesScreen(move.control ?? { name: "" }));
    // A large screen must not use up the time that the others need.
    return isSpent
      ? Infinity
      : move.rank + luck + 3 * dull + 5 * Math.min(repeats, 2) + 10 * misses + screen.moves / 10;
  }

  screenLike(shape: Shape): Screen | undefined {
    return this.screens.find((screen) => isSameShape(screen.shape, shape));
  }

  #keep(path: Path, { move, cues }: Taken): void {
    const result = JSON.stringify([move.key, cues]);
    const isShown = cues.some((cue) => typeof cue === "string" || !("absent" in cue));
    if (!isShown || this.#results.has(result) || (move.kind === "click" && closesScreen(move.control))) return;
    this.#results.add(result);
    this.paths.push(path);
  }

  #groupOf({ move, screen }: Untried): { tried: number; dull: number } | undefined {
    if (move.kind !== "click" || !move.control.group) return undefined;
    const key = `${screen.number} ${move.control.group}`;
    if (!this.#groups.has(key)) this.#groups.set(key, { tried: 0, dull: 0 });
    return this.#groups.get(key);
  }

  #arrive(sight: Sight, path: Path): void {
    const { shape, controls, page, layer } = sight;
    const texts = [
      shape.title,
      ...page.lines.map(({ text }) => text),
      ...layer.widgets.flatMap(({ name, value = "" }) => [name, value]),
    ];
    this.noteTexts(texts);
    let screen = this.screenLike(shape);
    if (!screen) {
      if (this.screens.length >= MOST.screens) return;
      screen = { number: this.screens.length + 1, shape, path, titles: new Set(), controls: new Map(), moves: 0 };
      this.screens.push(screen);
      this.onScreen(screen, sight);
    }
    if (shape.title !== "" && screen.titles.size < MOST.titles) screen.titles.add(shape.title);
    if (screen.controls.size >= MOST.controls) return;

    const held = new Map(controls.map((control) => [control, whyHeldBack(control, sight, this.limits)]));
    for (const [{ key, role, name, isItem }, heldBack] of held)
      if (!screen.controls.has(key)) screen.controls.set(key, { role, name, isItem, heldBack });
    const allowed = controls.filter((control) => !held.get(control));
    const hasRisk = controls.some(
      (each) => ["button", "text"].includes(each.role) && !each.isChrome && each.name !== "" && held.get(each),
    );
    for (const move of movesOn(allowed, hasRisk)) {
      const isEverywhere = move.kind === "click" && move.control.isChrome;
      const id = `${isEverywhere ? (move.control.url ?? (shape.kind === "dialog" ? shape.title : "")) : screen.number} ${move.key}`;
      if (this.#known.has(id)) continue;
      this.#known.add(id);
      const luck = createHash("sha1").update(`${this.seed} ${move.key}`).digest().readUInt16BE() / 2 ** 16;
      this.untried.add({ move, screen, path, luck, misses: 0 });
    }
  }
}
