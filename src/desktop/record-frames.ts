import { once } from "node:events";
import { finished } from "node:stream/promises";
import type { Size } from "../base/boxes.js";
import { clock, seconds, within } from "../base/clock.js";
import type { Frame } from "../evidence/types.js";
import { Scope, describeExit } from "../process/scope.js";
import type { Screen } from "./desktop.js";
import { FRAMES_A_SECOND, encoderCommand, whyEnded, type Recording } from "./recorder.js";

const LIMIT_MS = 10_000;
const FRAME_MS = 1000 / FRAMES_A_SECOND;

/** Films a screen by giving its frames to ffmpeg. One that comes late is given again, so that the film keeps time. */
export async function recordFrames(screen: Screen, file: string): Promise<Recording> {
  let { frame } = await screen.observe();
  const input = [
    ...["-f", "rawvideo", "-pixel_format", "bgr0", "-video_size", `${frame.width}x${frame.height}`],
    ...["-framerate", String(FRAMES_A_SECOND), "-i", "-", "-vf", "crop=trunc(iw/2)*2:trunc(ih/2)*2:0:0"],
  ];
  const scope = Scope.create();
  const ffmpeg = scope.spawn(encoderCommand(input, file), { env: process.env, stdio: ["pipe", "ignore", "pipe"] });
  const stdin = ffmpeg.stdin!.on("error", () => undefined);
  let said = "";
  ffmpeg.stderr!.on("data", (chunk: Buffer) => (said = (said + chunk.toString()).slice(-4000)));
  const closed = once(ffmpeg, "close") as Promise<[number | null, string | null]>;
  closed.catch(() => undefined);

  const start = clock.now();
  let isStopped = false;
  const film = async (): Promise<void> => {
    for (let count = 0, isLast = false; stdin.writable;) {
      for (; count <= (clock.now() - start) / FRAME_MS; count++)
        await new Promise((done) => stdin.write(frame.pixels, done));
      if (isLast) break;
      isLast = isStopped;
      await clock.sleep(start + count * FRAME_MS - clock.now() + 1);
      frame = fitted((await screen.observe()).frame, frame);
    }
    await finished(stdin.end()).catch(() => undefined);
  };
  const filmed = film();
  filmed.catch(() => undefined);
  return {
    firstFrame: Date.now() / 1000,
    async stop() {
      isStopped = true;
      const ended = filmed.then(() => closed);
      const [code, killedBy] = await within(LIMIT_MS, ended, () => {
        throw new Error(`ffmpeg did not end in ${seconds(LIMIT_MS)}.`);
      }).finally(() => scope.close());
      if (code !== 0) throw new Error(`ffmpeg ${describeExit(code, killedBy)}: ${whyEnded(said)}`);
    },
  };
}

/** A film keeps its size, so a screen that has changed its own is cut or filled with black. */
function fitted(frame: Frame, { width, height }: Size): Frame {
  if (frame.width === width && frame.height === height) return frame;
  const pixels = Buffer.alloc(4 * width * height);
  for (let y = 0; y < Math.min(height, frame.height); y++) {
    const start = 4 * y * frame.width;
    frame.pixels.copy(pixels, 4 * y * width, start, start + 4 * Math.min(width, frame.width));
  }
  return { width, height, pixels };
}
