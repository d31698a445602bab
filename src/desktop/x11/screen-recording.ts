import { once } from "node:events";
import type { Size } from "../../base/boxes.js";
import { abortable, clock, seconds, within } from "../../base/clock.js";
import { Scope, describeExit } from "../../process/scope.js";
import { FRAMES_A_SECOND, firstFrameIn, recorderCommand, whyEnded, type Recording } from "../recorder.js";

const LIMIT_MS = 10_000;

/** Records the display that `env` names. ffmpeg has a scope of its own, so it ends with the run even on a kept desktop. */
export async function recordScreen(
  env: NodeJS.ProcessEnv,
  size: Size,
  file: string,
  signal: AbortSignal,
): Promise<Recording> {
  const scope = Scope.create();
  const ffmpeg = scope.spawn(recorderCommand(env.DISPLAY!, size, file), { env, stdio: ["pipe", "ignore", "pipe"] });
  ffmpeg.stdin!.on("error", () => undefined);
  let said = "";
  const started = new Promise<number>((resolve) => {
    ffmpeg.stderr!.on("data", (chunk: Buffer) => {
      said = (said + chunk.toString()).slice(-4000);
      const time = firstFrameIn(said);
      if (time !== undefined) resolve(time);
    });
  });
  const ended = once(ffmpeg, "close").then(([code, killedBy]) => {
    if (code === 0) return;
    throw new Error(`ffmpeg ${describeExit(code as number | null, killedBy as string | null)}: ${whyEnded(said)}`);
  });
  const late = (what: string) => (): never => {
    throw new Error(`ffmpeg did not ${what} in ${seconds(LIMIT_MS)}.`);
  };
  const first = Promise.race([started, ended.then(() => started)]);
  const firstFrame = await within(LIMIT_MS, abortable(first, signal), late("start")).catch(async (error: unknown) => {
    await scope.close();
    throw error;
  });
  return {
    firstFrame,
    async stop() {
      await clock.sleep(1000 / FRAMES_A_SECOND);
      ffmpeg.stdin!.end("q");
      await within(LIMIT_MS, ended, late("end")).finally(() => scope.close());
    },
  };
}
