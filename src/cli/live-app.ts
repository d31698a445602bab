import { clock } from "../clock.js";
import type { AppOutput } from "../desktop/x11/app-output.js";
import type { Action } from "../dsl/actions.js";
import type { Cue } from "../dsl/cues.js";
import type { JourneyApp } from "../dsl/journey.js";
import { imagesIn } from "../dsl/parts.js";
import { perform } from "../runner/act.js";
import type { Stage } from "../runner/run.js";
import type { View } from "../runner/view.js";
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
  async look(cues: readonly Cue[] = [], until: (view: View) => boolean = () => true, ms = SETTLE_MS): Promise<View> {
    return (await watch(this.stage, { cues, ms, until })).view;
  }

  /** Carries actions out as a candidate's are. `waitMs` is the longest wait for a target. */
  async perform(actions: readonly Action[], waitMs = SETTLE_MS): Promise<void> {
    this.stage.pictures = await loadPictures(this.dir, { images: imagesIn(actions), snapshots: [] }, false);
    await perform(this.stage, actions, waitMs);
  }

  /** A PNG of the view, with any secret blacked out. */
  picture(view: View): Promise<Buffer> {
    return encodePng(view.frame, view.concealed.boxes);
  }

  async close(): Promise<void> {
    await Promise.all([this.desktop.close(), this.stage.reader.close()]);
  }
}
