import { rmSync } from "node:fs";
import path from "node:path";
import { messageOf } from "../base/errors.js";
import type { Recording } from "../desktop/recorder.js";
import type { Status } from "../log/events.js";
import type { LogWriter } from "../log/writer.js";
import type { Recorder } from "../runner/run-journey.js";
import type { AppSession } from "../session/app-session.js";

const NAME = "recording.mp4";

/** Records a run's desktop into its folder. */
export class RunRecorder implements Recorder {
  readonly #file: string;
  readonly #warnings: string[] = [];
  #recording?: Promise<Recording | undefined>;
  #stopped?: Promise<void>;
  #discarded = false;

  constructor(
    private readonly session: AppSession,
    private readonly writer: LogWriter,
    private readonly onlyFailures: boolean,
  ) {
    this.#file = path.join(writer.runDir, NAME);
  }

  async start(): Promise<void> {
    this.#recording = this.session.record(this.#file).catch((error: unknown) => {
      if (!this.session.signal.aborted) this.#warnings.push(`The run was not recorded: ${messageOf(error)}`);
      return undefined;
    });
    const recording = await this.#recording;
    if (!recording) return;
    try {
      this.writer.write({ event: "recording", video: `${this.writer.run}/${NAME}`, firstFrame: recording.firstFrame });
    } catch {
      // The run's own next event halts on a log that cannot be written.
    }
  }

  discard(): void {
    if (this.#discarded) return;
    this.#discarded = true;
    this.#warnings.push("The app showed a secret, so the recording is not kept.");
    // At once, so that a run which is killed leaves no file either.
    this.#remove();
    void this.#end().then(() => this.#remove());
  }

  async stop(status: Status): Promise<string[]> {
    await this.#end();
    if (this.#discarded || (this.onlyFailures && (status === "passed" || status === "unverified"))) this.#remove();
    return this.#warnings;
  }

  #end(): Promise<void> {
    return (this.#stopped ??= Promise.resolve(this.#recording)
      .then((recording) => recording?.stop())
      .catch((error: unknown) => void this.#warnings.push(`The recording ends early: ${messageOf(error)}`)));
  }

  #remove(): void {
    rmSync(this.#file, { force: true });
  }
}
