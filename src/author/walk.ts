import { clock } from "../base/clock.js";
import { mapStrings } from "../dsl/captures.js";
import type { Cue } from "../dsl/cues.js";
import { isWanted, tagCue, textsIn, type TaggedCue } from "../evidence/cues/kinds.js";
import { unmet } from "../evidence/explain.js";
import { findCue } from "../evidence/text/match.js";
import type { LoadedSentence } from "../journeys/scenario.js";
import { createJudge } from "../judge/cues.js";
import { withCaptured, writtenStep, type JourneyStep } from "../runner/journey.js";
import type { Run } from "../runner/run.js";
import { runStep } from "../runner/step.js";
import { namesIn } from "../secrets/template.js";
import type { Agent, Proof } from "./agent/loop.js";
import { Bug } from "./endings.js";
import type { AuthorLog } from "./log.js";
import { holdsOn, isTrouble, pageOf } from "./page.js";
import { Unproven, expectCues, neverBug, provenCues, refuseFalseProof, unmetBug } from "./proof.js";
import type { Trail } from "./trail.js";
import { LATE_MS, type SentenceResult } from "./write/draft.js";

/** A model that still expects text that is not there, after it was twice told so, has met a bug. */
const MOST_UNPROVEN = 3;
const FORESEES_EXIT = /\b(quit|exit|clos|leav|shut|terminat|ctrl ?\+ ?[qw])/i;
const FORESEES_TROUBLE = /error|fail|wrong|invalid|refus|reject|denied|warn|complain|incorrect|empty|without/i;

/** Goes through a scenario on a live app: by the vocabulary where it can, and by the model where it cannot. */
export class Walk {
  readonly results: SentenceResult[] = [];
  /** The sentence under way. */
  at = 0;
  readonly #run: Run;
  #modelActedLast = false;

  constructor(
    private readonly said: readonly LoadedSentence[],
    private readonly trail: Trail,
    private readonly log: AuthorLog,
    private readonly agent?: Agent,
    /** Text that the scenario forbids from start to end. */
    private readonly never: readonly TaggedCue[] = [],
  ) {
    const ctx = { home: "", runDir: "", dir: "", env: {}, captured: {} };
    this.#run = {
      session: trail.session,
      judge: createJudge(),
      ctx,
      never: [],
      fromStep: 1,
      strict: false,
      mayExit: true,
    };
  }

  /** Throws a `Bug`, `Stopped` or `Halt`. */
  async through(): Promise<SentenceResult[]> {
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
    return this.results;
  }

  /** A step of the vocabulary or of a phrase is run as any run would, but with no log and no check. */
  async #known(said: LoadedSentence, step: JourneyStep & { isGiven: boolean }, nth: number): Promise<void> {
    const { trail } = this;
    const from = trail.beats.length;
    const written = writtenStep(step);
    const { cues, settleMs, holdMs, stays } = written;
    // No step has watched what the model's actions led to, and a toast may have gone since.
    if (this.#modelActedLast && step.role?.kind === "expects" && cues.length > 0) {
      const filled = writtenStep(withCaptured(step, (name) => this.#run.ctx.captured[name] ?? ""));
      await expectCues(filled.cues, settleMs, trail);
      await this.#hold(filled.cues, holdMs);
    } else {
      await this.#runStep(step);
    }

    const exits = step.exits && step.role?.kind !== "acts";
    const check = step.hasCheck ? { ...said.source!, nth } : undefined;
    const beats = trail.beats.slice(from);
    if (step.isGiven) return void this.results.push({ said, beats, whole: written, check });
    // A captured text is written down by its name.
    for (const beat of beats) beat.actions = [...written.cands[0]!.actions];
    const expects = cues.length > 0 || check || exits ? { cues, exits, holdMs, settleMs, stays } : undefined;
    this.results.push({ said, beats, expects, check });
  }

  async #runStep(step: JourneyStep): Promise<void> {
    const { trail } = this;
    const from = trail.beats.length;
    const since = clock.now();
    const { halt, cues, view } = await runStep(this.#run, step, this.at + 1);
    for (const { actions } of trail.beats.slice(from)) {
      this.log.write({ event: "action", actions, ms: Math.round(clock.now() - since) });
      this.#modelActedLast = false;
      trail.answer = view;
    }
    if (!halt) return;
    if (halt.reason !== "postcondition" || !view) throw halt;
    trail.view = view;
    if (step.exits && !trail.session.hasExited) throw new Bug("The app is still running.");
    throw cues.every((cue) => view.meets(cue)) ? halt : unmetBug(cues, view);
  }

  async #freeForm(said: LoadedSentence): Promise<void> {
    const { trail, at } = this;
    const { claims } = said;
    const words = this.said.map((each) => each.words);
    const from = trail.beats.length;
    let unproven = 0;
    const accept = async (proof: Proof): Promise<Pick<SentenceResult, "expects" | "hints">> => {
      // A sentence that took no action would leave no trace in the file, unless something is expected for it.
      const isClaim = claims.onlyLooks || claims.texts.length > 0 || trail.beats.length === from;
      const proving = isClaim ? provenCues(proof, claims, trail) : refuseFalseProof(proof, trail).then(() => []);
      const cues = await proving.catch((error: unknown) => {
        throw error instanceof Unproven && ++unproven === MOST_UNPROVEN ? new Bug(error.why) : error;
      });
      await trail.look();
      const exits = trail.session.hasExited;
      if (exits && !words.slice(Math.max(0, at - 1), at + 2).some((each) => FORESEES_EXIT.test(each)))
        throw new Bug('The app has exited, which no sentence expects. If that is right, add "the app should exit".');
      const holdMs = cues.map(tagCue).every(isWanted) ? 0 : LATE_MS;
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
    this.results.push({ said, beats: trail.beats.slice(from), ...result });
    if (trail.beats.length === from) return;
    this.#modelActedLast = true;
    this.#run.passage = undefined;
  }

  async #hold(all: readonly Cue[], ms: number): Promise<void> {
    const cues = all.map(tagCue).filter((cue) => !isWanted(cue));
    if (cues.length === 0 || ms === 0) return;
    const view = await this.trail.session.wait({ cues, ms, until: (each) => !each.holds(cues) });
    if (!view.holds(cues)) throw new Bug(unmet(cues, view).join(" "));
  }

  #refuseForbidden(): void {
    const pages = this.trail.beats.flatMap(({ before, seen }) => [before, ...seen.map(({ page }) => page)]);
    const shown = this.never.find((cue) => pages.some((page) => !holdsOn(page, cue.written)));
    if (shown) throw neverBug(shown);
  }

  /** An error that no sentence speaks of would otherwise be written into a file that passes. */
  async #refuseTrouble(isLast: boolean): Promise<void> {
    const { trail } = this;
    const lastAct = this.results.findLastIndex(({ beats }) => beats.length > 0);
    const since = this.results.slice(Math.max(0, lastAct));
    const before = since[0]!.beats[0]?.before;
    if (!before || trail.session.hasExited || since.some(({ said }) => FORESEES_TROUBLE.test(said!.words))) return;
    const { lines } = pageOf(await trail.look([], () => !isLast, LATE_MS));
    // What a model gave as its proof does not count: it may have taken the error for the result.
    const expected = this.said
      .slice(this.said.indexOf(since[0]!.said as LoadedSentence), this.at + 1)
      .flatMap(({ steps, claims }) => steps?.flatMap(({ cues }) => textsIn(cues.filter(isWanted))) ?? claims.texts);
    const trouble = lines.find(
      (line) =>
        isTrouble(line) &&
        !before.lines.some(({ text }) => text === line.text) &&
        expected.every((text) => findCue([line], text).next().done),
    );
    if (!trouble) return;
    this.at = this.said.indexOf(since[0]!.said as LoadedSentence);
    throw new Bug(`The app shows "${trouble.text}", which no sentence expects. If it is right, quote it in one.`);
  }
}
