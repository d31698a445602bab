import { clock } from "../clock.js";
import type { Capture } from "../desktop/desktop.js";
import type { AppOutput } from "../desktop/x11/app-output.js";
import type { Action } from "../dsl/actions.js";
import type { Cue } from "../dsl/cues.js";
import type { JourneyApp } from "../dsl/journey.js";
import { imagesIn, isNever } from "../dsl/parts.js";
import { perform } from "../runner/act.js";
import { awaitVerdict, warningsOf } from "../runner/await-verdict.js";
import { refuseIfHung } from "../runner/confirm.js";
import { neverHalt } from "../runner/explain.js";
import { Lookout } from "../runner/lookout.js";
import type { Stage } from "../runner/run.js";
import { echoOf, needsEffect, type Sent } from "../runner/sent.js";
import { stderrWarnings } from "../runner/stderr.js";
import type { Verdict } from "../runner/verdict.js";
import { View } from "../runner/view.js";
import { waitUntilDrawn, watch } from "../runner/watch.js";
import { encodePng } from "../screen/image.js";
import { loadPictures } from "../screen/pictures/files.js";
import { createReader } from "../screen/reader.js";
import type { Secrets } from "../secrets/secrets.js";
import { desktopFor, type DesktopFlags, type RunDesktop } from "./run/desktops.js";

const SETTLE_MS = 2000;

export interface LiveOptions {
  app?: JourneyApp;
  flags: DesktopFlags;
  /** Every secret that an action may name. */
  secrets: Secrets;
  /** Where image targets and language packages are looked for. */
  dir: string;
  signal: AbortSignal;
  onAppOutput?: (output: AppOutput) => void;
}

export interface Attempted {
  before: View;
  after: View;
  /** There is none without cues. */
  verdict?: Verdict<View>;
  warnings: string[];
}

/** An app on a desktop that is looked at and acted on just as a run would, but with no journey, judge or log. */
export class LiveApp {
  private constructor(
    readonly desktop: RunDesktop,
    private readonly stage: Stage,
    private readonly dir: string,
  ) {}

  /** Opens the desktop, and waits until the app is drawn and still. Like every method, it throws a `Halt`. */
  static async start({ app, flags, secrets, dir, signal, onAppOutput = () => {} }: LiveOptions): Promise<LiveApp> {
    const pictures = await loadPictures(dir, { images: [], snapshots: [] }, false);
    const reader = createReader({ lang: app?.lang, from: [dir] });
    const desktop = desktopFor(flags, { app, seedHome: app?.home, onAppOutput });
    const stage: Stage = {
      ...{ desktop, reader, clock, secrets, pictures },
      signal: AbortSignal.any([signal, desktop.signal]),
      startMs: app?.startMs,
      latest: { p: null },
      popups: { cues: [], isShowing: () => false, dismiss: () => Promise.resolve() },
    };
    const live = new LiveApp(desktop, stage, dir);
    try {
      await desktop.open(stage.signal);
      await desktop.launch({}, stage.signal);
      await waitUntilDrawn(stage);
      return live;
    } catch (error) {
      await live.close();
      throw stage.signal.aborted ? stage.signal.reason : error;
    }
  }

  /** Reads the screen once it is still and `until` is true of it, or else after `ms`. */
  look(cues: readonly Cue[] = [], until: (view: View) => boolean = () => true, ms = SETTLE_MS): Promise<View> {
    return watch(this.stage, { cues, ms, until });
  }

  /** Carries actions out as a candidate's are. `waitMs` is the longest wait for a target. */
  async perform(actions: readonly Action[], waitMs = SETTLE_MS): Promise<Sent> {
    this.stage.pictures = await loadPictures(this.dir, { images: imagesIn(actions), snapshots: [] }, false);
    return perform(this.stage, actions, waitMs);
  }

  /** Carries actions out, and waits for the cues as a step does. Throws a `Halt` for a `never()` text or a hung app. */
  async attempt(
    actions: readonly Action[],
    cues: readonly Cue[],
    waitMs: number,
    onSent: (sent: Sent, before: View) => void,
  ): Promise<Attempted> {
    const { stage } = this;
    const before = await this.look(cues);
    const lookout = new Lookout(() => stage);
    try {
      await lookout.watchFor(cues.filter(isNever));
      const sent = await this.perform(actions, waitMs);
      onSent(sent, before);
      const expectation = { claims: [cues], before: needsEffect(sent) ? before : undefined, isEcho: echoOf(sent) };
      const verdict = cues.length > 0 ? await awaitVerdict(stage, expectation, { ms: waitMs }) : undefined;
      if (verdict?.forbidden) throw neverHalt(verdict.forbidden.cue, verdict.forbidden.seen);
      const after = verdict?.evidence[0] ?? (await this.look([], (view) => view.screen !== before.screen, waitMs));
      const hung = verdict?.isMet && (await refuseIfHung(stage, waitMs));
      if (hung) throw hung;
      await lookout.watchFor([]);
      const warnings = [...sent.warnings, ...(verdict ? warningsOf(verdict) : []), ...(await stderrWarnings(stage))];
      return { before, after, verdict, warnings };
    } finally {
      lookout.close();
    }
  }

  /** Searches a screen that was captured earlier. */
  reread(capture: Capture, cues: readonly Cue[]): Promise<View> {
    return View.of(capture, cues, this.stage);
  }

  /** A PNG of the view, with any secret blacked out. */
  picture(view: View): Promise<Buffer> {
    return encodePng(view.frame, view.concealed.boxes);
  }

  async close(): Promise<void> {
    await Promise.all([this.desktop.close(), this.stage.reader.close()]);
  }
}
