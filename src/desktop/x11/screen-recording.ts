import { once } from "node:events";
import { abortable, clock, seconds, within } from "../../clock.js";
import { describeExit, type Scope } from "../../process/scope.js";
import { FRAMES_A_SECOND, firstFrameIn, recorderCommand, type Recording } from "../recorder.js";
import type { Size } from "./services.js";

const LIMIT_MS = 10_000;

/** Records the display that `env` names. ffmpeg belongs to the scope, so it cannot outlive the run. */
export async function recordScreen(
  scope: Scope,
  env: NodeJS.ProcessEnv,
  size: Size,
  file: string,
  signal: AbortSignal,
): Promise<Recording> {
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
    const lastWords = said.trim().split("\n").at(-1);
    throw new Error(`ffmpeg ${describeExit(code as number | null, killedBy as string | null)}: ${lastWords}`);
  });
  const late = (what: string) => (): never => {
    ffmpeg.kill();
    throw new Error(`ffmpeg did not ${what} in ${seconds(LIMIT_MS)}.`);
  };
  const first = Promise.race([started, ended.then(() => started)]);
  return {
    firstFrame: await within(LIMIT_MS, abortable(first, signal), late("start")),
    async stop() {
      await clock.sleep(1000 / FRAMES_A_SECOND);
      ffmpeg.stdin!.end("q");
      await within(LIMIT_MS, ended, late("end"));
    },
  };
}
