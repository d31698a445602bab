import type { Page } from "../author/page.js";
import type { Beat } from "../author/trail.js";
import { actionsOf } from "../author/write/actions.js";
import { UsageError } from "../base/errors.js";
import type { Cue } from "../dsl/cues.js";
import { typedIn } from "../dsl/parts.js";
import type { Observation } from "../evidence/observation.js";
import type { View } from "../evidence/view.js";
import type { Secrets } from "../secrets/secrets.js";
import type { AppSession } from "../session/app-session.js";
import type { Draft } from "./draft.js";
import type { Format } from "./formats/format.js";
import { sourceOf } from "./formats/literal.js";
import { suggestedCues } from "./pointing.js";
import type { Recorded } from "./recorder.js";

const MOST_SUGGESTIONS = 8;
const MOST_PAGES = 30;

/** `text` and `at` are from before the step went in, and `version` and `cursor` from after. */
interface OpenStep {
  text: string;
  at: number;
  beats: Beat[];
  version: number;
  cursor: number;
}

/** Puts what a person does and picks into the draft, at the place that the app has reached. */
export class Writer {
  /** The screen before the last step's first action. */
  before?: Observation;
  /** The screen is that of the step at the cursor, which has halted, so a cue is for that one. */
  isAtHalt = false;
  /** As source. Those of a toast stay after it has gone. */
  suggestions: string[] = [];
  /** The last step, which takes each further action until anything else changes the draft, as a cue does. */
  #open?: OpenStep;
  /** The screens before the last few actions. A text that none of them had says most. */
  #pages: Page[] = [];
  #typed: string[] = [];
  /** A gesture is under way, so it is not known yet which step the screen belongs to. */
  #isInGesture = false;
  #added = new Set<string>();

  constructor(
    private readonly session: AppSession,
    private readonly secrets: () => Secrets,
  ) {}

  beginGesture(): void {
    this.#isInGesture = true;
    this.suggestions = [];
  }

  endGesture(): void {
    this.#isInGesture = false;
  }

  /** The app is about to be given the actions of another step. */
  beginStep(before: Observation): void {
    this.before = before;
    this.isAtHalt = false;
    this.suggestions = [];
    this.#added = new Set();
  }

  addActions(draft: Draft, { beat, before }: Recorded): void {
    const open = this.#openIn(draft);
    const { text, at } = open ?? { text: draft.text, at: draft.cursor };
    const beats = [...(open?.beats ?? []), beat];
    this.beginStep(open ? this.before! : before);
    this.#pages = [...this.#pages, beat.before].slice(-MOST_PAGES);
    this.#typed.push(...typedIn(beat.actions).flatMap((typed) => (typed.includes("$") ? [] : typed.trim())));
    insert(draft, (_, format) => format.withActions(text, at, actionsOf(beats)), open !== undefined);
    this.#open = { text, at, beats, version: draft.version, cursor: draft.cursor };
  }

  #openIn({ version, cursor }: Draft): OpenStep | undefined {
    return this.#open?.version === version && this.#open.cursor === cursor ? this.#open : undefined;
  }

  /** The app has quit. If that was for the last action, its step expects it. */
  addExit(draft: Draft): void {
    if (this.#openIn(draft)) insert(draft, (text, format) => format.withExit(text, draft.cursor), true);
  }

  addCue(draft: Draft, cue: Cue): void {
    const source = sourceOf(cue);
    if (this.#hasSecret(source)) throw new UsageError("That holds a secret, so it cannot be a cue.");
    if (this.isAtHalt) draft.change((text, format) => format.withCue(text, draft.cursor + 1, cue));
    else insert(draft, (text, format) => format.withCue(text, draft.cursor, cue));
    this.#added.add(source);
    this.suggestions = this.suggestions.filter((each) => each !== source);
  }

  async suggest(view: View): Promise<void> {
    const { before } = this;
    const earlier = before && (await this.session.read(before, []));
    if (before !== this.before || this.#isInGesture) return;
    const fresh = suggestedCues(view, earlier, { typed: this.#typed, earlier: this.#pages }).map(sourceOf);
    const toasts = before ? this.suggestions.filter((each) => /^["']/.test(each)) : [];
    const all = [...new Set([...fresh, ...toasts])];
    this.suggestions = all
      .filter((each) => !this.#added.has(each) && !this.#hasSecret(each))
      .slice(0, MOST_SUGGESTIONS);
  }

  #hasSecret(text: string): boolean {
    return this.secrets().maskOutput(text) !== text;
  }
}

/** The app has been through what is new, so the cursor goes past it. */
function insert(draft: Draft, edit: (text: string, format: Format) => string, amend = false): void {
  const toCome = draft.blocks.length - draft.cursor;
  draft.change(edit, amend);
  draft.cursor = draft.blocks.length - toCome;
}
