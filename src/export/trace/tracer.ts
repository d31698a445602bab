import { comment } from "../../author/write/source.js";
import type { Halt } from "../../base/halt.js";
import type { PageEvent, PageInput } from "../../desktop/page.js";
import { capturesUsed } from "../../dsl/captures.js";
import type { Point } from "../../dsl/targets.js";
import { isNever, isWanted } from "../../evidence/cues/kinds.js";
import type { View } from "../../evidence/view.js";
import type { Attempt } from "../../runner/attempt.js";
import { writtenStep, type Candidate, type Journey } from "../../runner/journey.js";
import type { Secrets } from "../../secrets/secrets.js";
import type { TaggedAction } from "../../session/actions/kind.js";
import { actionKindOf } from "../../session/actions/kinds.js";
import type { Follower } from "../../suite/run-one.js";
import { Literals } from "../literals.js";
import { NotCarried } from "../query.js";
import { Pages } from "../structure.js";
import { CueWriter } from "./cue-writer.js";
import { Events } from "./events.js";
import { Inputs } from "./inputs.js";
import { PageState } from "./page-state.js";
import type { SpecStep, Trace } from "./statement.js";

/** As long as `NEVER` is watched for after a journey's last step. */
const AFTERMATH_MS = 1000;

/** Follows a run of a web journey, and writes down the test that does the same. */
export class Tracer implements Follower {
  readonly trace: Trace;
  readonly pages: Pages;
  /** A sentence for each thing that the test does not do. */
  readonly leftOut: string[] = [];
  readonly #literals: Literals;
  readonly #inputs: Inputs;
  readonly #cues: CueWriter;
  readonly #events: Events;
  #number = 0;
  #captured: Record<string, string> = {};
  /** The pop-up that is being dismissed. It is written as a handler, and not into the step. */
  #popup?: { id: string; step: SpecStep; subject?: string };
  readonly #popupsSeen = new Set<string>();

  constructor(
    readonly journey: Journey,
    private readonly secrets: Secrets,
  ) {
    const steps = journey.steps.map(({ goal, holdMs }) => ({ ...emptyStep(secrets.mask(goal)), holdMs }));
    const waitMs = journey.steps.reduce((sum, { settleMs, holdMs }) => sum + settleMs + holdMs, 0);
    this.trace = { start: [], steps, end: [], waitMs };
    this.pages = new Pages(journey, secrets.maskOutput);
    this.#literals = new Literals(secrets);
    this.#inputs = new Inputs(this.#literals);
    this.#cues = new CueWriter(this.#literals, (what, why) => this.#leaveOut(what, why));
    this.#events = new Events(journey.app!.url!, this.#literals, this.#inputs);
  }

  async beforeAct({ step, written, at }: Attempt, cand: Candidate, before: View): Promise<void> {
    const isFirst = this.#number === 0;
    this.#number = at.step;
    const used = capturesUsed(writtenStep(written));
    this.#literals.captured = Object.fromEntries(used.map((name) => [name, this.#captured[name]!]));
    const { tab, dialog, asked } = this.#events;
    if (!tab || asked) return;
    if (at.try === 1 && (isFirst || cand.actions.length > 0)) await this.pages.take(tab, at.step, this.#captured);
    const state = await this.#state();
    const { body } = this.#step;
    if (isFirst) body.push(...(await this.#cues.watch(this.journey.never, state, before)));
    body.push(...(await this.#cues.assertions(cand.when, dialog ?? state, before)));
    body.push(
      ...(await this.#cues.watch([...step.cues.filter(isNever), ...(step.role?.forbids ?? [])], state, before)),
    );
    const expected = [...step.cues, ...(step.role?.kind === "acts" ? step.role.leadsTo.flat() : [])];
    if (cand.actions.length > 0 && at.try === 1) await this.#cues.noteBefore(expected, state, before);
  }

  beforeAction(action: TaggedAction): Promise<void> {
    this.#inputs.begin(action);
    if (action.type === "wait") this.#leaveOut("its pause", "Playwright waits for each element by itself");
    if (action.type === "restart" && this.journey.app!.command)
      this.#leaveOut("the restart of the server", "the spec only opens the page again");
    if (action.type === "drag" && action.holdMs) this.#leaveOut("the hold before its drag", "that would be a pause");
    return Promise.resolve();
  }

  async onCheckable(point: Point): Promise<void> {
    await this.#inputs.setChecked(this.#step.body, await this.#state(), point);
  }

  async beforeInput(input: PageInput): Promise<void> {
    if (!this.#inputs.needsPage) return;
    const state = await this.#state();
    await this.#inputs.write(this.#step.body, state, input).catch((error: unknown) => this.#leaveAction(error));
  }

  onEvent(event: PageEvent): void {
    const body = this.#number === 0 ? [] : this.#step.body;
    try {
      this.#events.write(body, event);
    } catch (error) {
      this.#leaveAction(error);
    }
    if (this.#number === 0) this.trace.open = this.#inputs.last;
  }

  async afterAct({ step }: Attempt, view: View): Promise<void> {
    // Another try is to come, or a halt.
    if (!step.cues.every((cue) => view.meets(cue) || (isWanted(cue) && cue.kind === "text"))) return;
    const { tab, dialog, asked } = this.#events;
    const state = tab && !asked && step.cues.length > 0 ? await this.#state() : undefined;
    const own = this.#step;
    own.assertions = await this.#cues.assertions(step.cues, dialog ?? state, view, step.settleMs * step.tries);
    own.end = state ? await this.#cues.captures(step.capture, step.cues, state, view) : [];
    if (step.exits && step.role?.kind !== "acts")
      own.end.push(`await expect.poll(() => ${this.#events.variable}.isClosed()).toBe(true);`);
  }

  async afterStep(
    number: number,
    end: { outcome: string; halt?: Halt; captured: Record<string, string> },
  ): Promise<void> {
    const { steps, never, popups } = this.journey;
    const step = steps[number - 1]!;
    this.#number = number;
    this.#captured = end.captured;
    if (end.outcome === "skipped")
      this.#leaveOut("this step", "it is optional, and was skipped in the run that was exported");
    else if (step.optional) this.#leaveOut("that this step is optional", "the spec always does it");
    if (end.outcome === "skipped") this.#step.assertions = [];
    if (step.hasCheck) this.#leaveOut("its check", "that is code which runs outside the page");
    this.#step.end.push(...this.#cues.endWatches([...never, ...(step.role?.forbids ?? [])]));

    const isLast = number === steps.length;
    const { tab, asked } = this.#events;
    const isNewPage = end.halt ? end.halt.reason === "postcondition" : isLast;
    if (tab && !asked && isNewPage) await this.pages.take(tab, number + 1, end.captured, end.halt !== undefined);
    if (!isLast) return;
    this.trace.end.push(...this.#cues.endWatches([], AFTERMATH_MS));
    for (const { id } of popups.filter((each) => !this.#popupsSeen.has(each.id)))
      this.#leaveOut(`the pop-up "${id}"`, "it did not show in the run that was exported");
  }

  async onPopup(popup: Candidate | undefined, view: View): Promise<void> {
    if (popup) {
      // One of the browser's own dialogs is answered where it opened.
      const [shows] = this.#events.asked
        ? []
        : await this.#cues.assertions(popup.when.filter(isWanted), await this.#state(), view);
      this.#popup = { id: popup.id, step: emptyStep(""), subject: shows?.subject };
      return;
    }
    const { id, step, subject } = this.#popup!;
    this.#popup = undefined;
    const lines = step.body.flatMap((each) => (typeof each === "string" ? each : "code" in each ? each.code : []));
    if (subject && !this.#popupsSeen.has(id))
      this.trace.start.push(
        `await page.addLocatorHandler(${subject}, async () => {`,
        ...lines.map((line) => `  ${line}`),
        "});",
      );
    this.#popupsSeen.add(id);
  }

  get #step(): SpecStep {
    return this.#popup?.step ?? this.trace.steps[Math.max(1, this.#number) - 1]!;
  }

  #state(): Promise<PageState> {
    return PageState.of(this.#events.tab!, this.#events.variable);
  }

  #leaveAction(error: unknown): void {
    if (!(error instanceof NotCarried)) throw error;
    const { action } = this.#inputs;
    this.#leaveOut(action ? `the action to ${actionKindOf(action).describe(action)}` : "the first page", error.message);
  }

  #leaveOut(what: string, why: string): void {
    const sentence = this.secrets.mask(`${what}, since ${why}.`);
    const line = comment(`Not carried over: ${sentence}`);
    if (this.#step.body.includes(line)) return;
    this.#step.body.push(line);
    this.leftOut.push(`Step ${Math.max(1, this.#number)}: ${sentence}`);
  }
}

function emptyStep(title: string): SpecStep {
  return { title, body: [], assertions: [], holdMs: 0, end: [] };
}
