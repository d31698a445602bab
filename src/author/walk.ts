import { clock } from "../clock.js";
import { mapStrings, withCaptured } from "../dsl/captures.js";
import type { NeverCue } from "../dsl/cues.js";
import type { JourneyStep } from "../dsl/journey.js";
import { isWanted, subjectOf } from "../dsl/parts.js";
import type { Said } from "../dsl/scenario.js";
import { offered } from "../runner/table.js";
import { unmet } from "../runner/explain.js";
import { capture } from "../runner/verify.js";
import { findCue } from "../screen/cues/match.js";
import { namesIn } from "../secrets/template.js";
import type { Agent, Proof } from "./agent/loop.js";
import { Bug } from "./endings.js";
import type { AuthorLog } from "./log.js";
import { holdsOn, isTrouble, pageOf } from "./page.js";
import { Unproven, expectCues, neverBug, provenCues, refuseFalseProof } from "./proof.js";
import type { Trail } from "./trail.js";
import { LATE_MS, type Told } from "./write/draft.js";

/** A model that still expects text that is not there, after it was twice told so, has met a bug. */
const MOST_UNPROVEN = 3;
const FORESEES_EXIT = /\b(quit|exit|clos|leav|shut|terminat|ctrl ?\+ ?[qw])/i;
const FORESEES_TROUBLE = /error|fail|wrong|invalid|refus|reject|denied|warn|complain|incorrect|empty|without/i;

/** Goes through a scenario on a live app: by the vocabulary where it can, and by the model where it cannot. */
export class Walk {
  readonly told: Told[] = [];
  /** The sentence under way. */
  at = 0;
  readonly #captured: Record<string, string> = {};

  constructor(
    private readonly said: readonly Said[],
    private readonly trail: Trail,
    private readonly log: AuthorLog,
    private readonly agent?: Agent,
    /** Text that the scenario forbids from start to end. */
    private readonly never: readonly NeverCue[] = [],
  ) {}

  /** Throws a `Bug`, `Stopped` or `Halt`. */
  async through(): Promise<Told[]> {
    for (const [at, said] of this.said.entries()) {
      this.at = at;
      this.log.write({
        event: "sentence",
        line: said.place.line,
        words: said.words,
        by: said.steps ? "vocabulary" : "model",
      });
      for (const [index, step] of said.steps?.entries() ?? []) await this.#known(said, step, index + 1);
      if (!said.steps) await this.#freeForm(said);
      this.#refuseForbidden();
      const next = this.said[at + 1];
      if (!next || (next.steps ? next.steps[0]!.cands.length > 0 : !next.claims.onlyLooks))
        await this.#refuseTrouble(!next);
    }
    return this.told;
  }

  async #known(said: Said, written: NonNullable<Said["steps"]>[number], nth: number): Promise<void> {
    const { trail } = this;
    const step = withCaptured(written, (name) => this.#captured[name] ?? "");
    const { cands, cues, settleMs, holdMs, exits, optional } = step;
    const whens = cands.flatMap(({ when }) => when);
    const ready = await trail.look(whens, (view) => cands.length === 0 || offered(step, view, []).length > 0, settleMs);
    const [cand] = offered(step, ready, []);
    const from = trail.beats.length;
    if (cand) {
      const since = clock.now();
      await trail.act([...cand.actions], settleMs);
      trail.beats.at(-1)!.actions = [...written.cands.find(({ id }) => id === cand.id)!.actions];
      this.log.write({ event: "action", actions: [...cand.actions], ms: Math.round(clock.now() - since) });
    }
    if (cues.length > 0 && !optional) await expectCues(cues, settleMs, trail);
    Object.assign(this.#captured, capture(step.capture, trail.view));
    if (!optional) await this.#hold(cues, holdMs);
    if (exits) await trail.look([], () => trail.live.desktop.hasExited, settleMs);
    if (exits && !trail.live.desktop.hasExited) throw new Bug("The app is still running.");

    const check = step.hasCheck ? { ...said.source!, nth } : undefined;
    const beats = trail.beats.slice(from);
    if (written.isGiven) return void this.told.push({ said, beats, whole: written, check });
    const expects =
      cues.length > 0 || check || exits
        ? { cues: written.cues, exits, holdMs, settleMs, stays: step.stays }
        : undefined;
    this.told.push({ said, beats, expects, check });
  }

  async #freeForm(said: Said): Promise<void> {
    const { trail, at } = this;
    const { claims } = said;
    const words = this.said.map((each) => each.words);
    const from = trail.beats.length;
    let unproven = 0;
    const accept = async (proof: Proof): Promise<Pick<Told, "expects" | "hints">> => {
      // A sentence that took no action would leave no trace in the file, unless something is expected for it.
      const isClaim = claims.onlyLooks || claims.texts.length > 0 || trail.beats.length === from;
      const proving = isClaim ? provenCues(proof, claims, trail) : refuseFalseProof(proof, trail).then(() => []);
      const cues = await proving.catch((error: unknown) => {
        throw error instanceof Unproven && ++unproven === MOST_UNPROVEN ? new Bug(error.why) : error;
      });
      await trail.look();
      const exits = trail.live.desktop.hasExited;
      if (exits && !words.slice(Math.max(0, at - 1), at + 2).some((each) => FORESEES_EXIT.test(each)))
        throw new Bug('The app has exited, which no sentence expects. If that is right, add "the app should exit".');
      const holdMs = cues.every(isWanted) ? 0 : LATE_MS;
      await this.#hold(cues, holdMs);
      return { hints: proof.shows, expects: isClaim || exits ? { cues, exits, holdMs } : undefined };
    };
    const request = mapStrings(
      { sentence: said.words, before: words.slice(0, at), after: words.slice(at + 1) },
      this.log.mask,
    );
    const secrets = [...new Set(words.flatMap(namesIn))];
    const { carryOut } = await import("./agent/loop.js");
    const result = await carryOut({ request, secrets, onlyLooks: claims.onlyLooks, accept }, trail, this.agent!);
    this.told.push({ said, beats: trail.beats.slice(from), ...result });
  }

  async #hold(all: JourneyStep["cues"], ms: number): Promise<void> {
    const cues = all.filter((cue) => !isWanted(cue));
    if (cues.length === 0 || ms === 0) return;
    const view = await this.trail.look(cues, (each) => !each.holds(cues), ms);
    if (!view.holds(cues)) throw new Bug(unmet(cues, view).join(" "));
  }

  #refuseForbidden(): void {
    const pages = this.trail.beats.flatMap(({ before, seen }) => [before, ...seen.map(({ page }) => page)]);
    const shown = this.never.find((cue) => pages.some((page) => !holdsOn(page, cue)));
    if (shown) throw neverBug(shown);
  }

  /** An error that no sentence speaks of would otherwise be written into a file that passes. */
  async #refuseTrouble(isLast: boolean): Promise<void> {
    const { trail } = this;
    const lastAct = this.told.findLastIndex(({ beats }) => beats.length > 0);
    const since = this.told.slice(Math.max(0, lastAct));
    const before = since[0]!.beats[0]?.before;
    if (!before || trail.live.desktop.hasExited || since.some(({ said }) => FORESEES_TROUBLE.test(said!.words))) return;
    const { lines } = pageOf(await trail.look([], () => !isLast, LATE_MS));
    // What a model gave as its proof does not count: it may have taken the error for the result.
    const expected = this.said
      .slice(this.said.indexOf(since[0]!.said as Said), this.at + 1)
      .flatMap(({ steps, claims }) => steps?.flatMap(({ cues }) => cues.filter(isWanted)) ?? claims.texts);
    const trouble = lines.find(
      (line) =>
        isTrouble(line) &&
        !before.lines.some(({ text }) => text === line.text) &&
        expected.every((cue) => findCue([line], subjectOf(cue).text).next().done),
    );
    if (!trouble) return;
    this.at = this.said.indexOf(since[0]!.said as Said);
    throw new Bug(`The app shows "${trouble.text}", which no sentence expects. If it is right, quote it in one.`);
  }
}
