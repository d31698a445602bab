import { writeFile } from "node:fs/promises";
import type { Size } from "../../base/boxes.js";
import { clock, poll, seconds } from "../../base/clock.js";
import { messageOf } from "../../base/errors.js";
import { describeExit } from "../../process/scope.js";
import { FRAMES_A_SECOND, firstFrameIn, recorderCommand, whyEnded, type Recording } from "../recorder.js";
import { download, remoteTail } from "./files.js";
import type { Exit, Relay, RemoteDesktop } from "./relay.js";

const START_LIMIT_MS = 10_000;
/** The video is fetched as it grows, so a desktop that is lost takes only its last moments with it. */
const FETCH_MS = 1000;

/** Records on the Cua desktop, into a file on this machine. */
export async function recordRemotely(
  relay: Relay,
  { scratch, env }: RemoteDesktop,
  size: Size,
  file: string,
  signal: AbortSignal,
): Promise<Recording> {
  const name = `${scratch}/video-${Date.now()}`;
  const video = `${name}.mp4`;
  const log = `${name}.log`;
  const said = (): Promise<string> => remoteTail(relay, log, 8192);
  const failure = async ({ code, signal }: Exit): Promise<Error> =>
    new Error(`ffmpeg ${describeExit(code, signal)}: ${whyEnded(await said())}`);

  await writeFile(file, "");
  const ahead = await plainly(clockLead(relay));
  await plainly(relay.call("desktop.start_recorder", recorderCommand(env.DISPLAY!, size, video), log));
  let exit: Exit | undefined;
  const exited = relay.exitOf("recorder").then((each) => (exit = each));
  exited.catch(() => undefined);
  const firstFrame = await poll(START_LIMIT_MS, signal, async () => {
    if (exit) throw await failure(exit);
    return firstFrameIn(await plainly(said()));
  });
  if (firstFrame === undefined) throw new Error(`ffmpeg did not start in ${seconds(START_LIMIT_MS)}.`);

  let fetched = 0;
  const fetchMore = async (): Promise<void> => {
    fetched = (await download(relay, video, file, fetched)) ?? fetched;
  };
  const stopped = new AbortController();
  const either = AbortSignal.any([stopped.signal, relay.lost]);
  const fetching = (async (): Promise<unknown> => {
    for (; ; await clock.sleep(FETCH_MS, either)) await fetchMore();
  })().catch((error: unknown) => error);

  const finish = async (): Promise<void> => {
    await clock.sleep(1000 / FRAMES_A_SECOND);
    stopped.abort(null);
    await relay.call("desktop.stop_recorder");
    const fault = await fetching;
    if (fault !== null) throw new Error(messageOf(fault));
    await fetchMore();
    const ended = await exited;
    if (ended.code !== 0) throw await failure(ended);
  };
  return { firstFrame: firstFrame - ahead, stop: () => plainly(finish()) };
}

/** How many seconds the desktop's clock is ahead of this machine's. */
async function clockLead(relay: Relay): Promise<number> {
  const before = Date.now();
  const theirs = await relay.call("desktop.now");
  return theirs - (before + Date.now()) / 2000;
}

/** A recording that fails is no reason to halt. */
function plainly<T>(work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    throw new Error(messageOf(error));
  });
}
