// Every ffmpeg call but the recording's own. fluent-ffmpeg refuses device inputs on ffmpeg 7, so it is given none.
import path from "node:path";
import { PassThrough, Readable } from "node:stream";
import ffmpeg, { type FfmpegCommand } from "fluent-ffmpeg";
import type { Size } from "../../base/boxes.js";
import { ServiceError } from "../services/service-error.js";
import { clipped } from "../words.js";
import { FPS, fitFilters } from "./canvas.js";

export const SAMPLE_RATE = 44_100;
/** amix works on each input for its whole length, so one mix of every clip would take time by the square of that. */
const CLIPS_IN_A_MIX = 16;

/** Raw samples, and when they start, in seconds. */
export interface Clip {
  file: string;
  from: number;
}

export interface Encoding {
  size: Size;
  /** RGB rows, in pieces of any size. */
  pixels: AsyncIterable<Buffer>;
  output: string;
  signal: AbortSignal;
  onFrames: (count: number) => void;
}

/** With its protocol named, a path cannot be taken for an option or for another protocol. */
function named(file: string): string {
  return `file:${path.resolve(file)}`;
}

function finished(command: FfmpegCommand, signal: AbortSignal): Promise<void> {
  const kill = (): void => void command.kill("SIGKILL");
  signal.addEventListener("abort", kill);
  return new Promise<void>((resolve, reject) => {
    command.on("start", () => signal.aborted && kill());
    command.on("end", () => resolve());
    command.on("error", (error: Error & { inputStreamError?: Error }) => {
      const fault = error.inputStreamError ?? new ServiceError(`ffmpeg failed: ${clipped(error.message, 400)}`);
      reject(signal.aborted ? (signal.reason as Error) : fault);
    });
    command.run();
  }).finally(() => signal.removeEventListener("abort", kill));
}

/** A recording's frames as raw rows. One that is cut short or damaged gives those that it has. */
export async function* decode(
  file: string,
  size: Size,
  format: "gray" | "rgb24",
  signal: AbortSignal,
): AsyncGenerator<Buffer> {
  const length = size.width * size.height * (format === "gray" ? 1 : 3);
  const pipe = new PassThrough();
  const done = new AbortController();
  // Left to guess, ffmpeg would follow a playlist that is named like a recording.
  const command = ffmpeg(named(file)).inputFormat("mp4");
  command
    .videoFilters([`fps=${FPS}`, ...fitFilters(size)])
    .outputOptions("-pix_fmt", format)
    .format("rawvideo");
  // The pipe ends with ffmpeg's stdout, unless ffmpeg never started.
  const ended = finished(command.output(pipe), AbortSignal.any([signal, done.signal])).catch(() => pipe.end());
  try {
    let frame = Buffer.allocUnsafe(length);
    let filled = 0;
    for await (const chunk of pipe as AsyncIterable<Buffer>) {
      for (let at = 0; at < chunk.length;) {
        const copied = chunk.copy(frame, filled, at);
        at = at + copied;
        filled = filled + copied;
        if (filled < length) continue;
        yield frame;
        frame = Buffer.allocUnsafe(length);
        filled = 0;
      }
    }
    signal.throwIfAborted();
  } finally {
    done.abort();
    pipe.on("error", () => undefined);
    await ended;
  }
}

function fromPixels({ size, pixels, onFrames }: Encoding): FfmpegCommand {
  return ffmpeg(Readable.from(pixels, { highWaterMark: 2 }))
    .inputFormat("rawvideo")
    .inputOptions("-pix_fmt", "rgb24", "-video_size", `${size.width}x${size.height}`, "-framerate", String(FPS))
    .on("progress", ({ frames }: { frames: number }) => onFrames(frames));
}

export async function encodeMp4(encoding: Encoding, clips: readonly Clip[], seconds: number): Promise<void> {
  const command = fromPixels(encoding).videoCodec("libx264").format("mp4");
  command.outputOptions("-map", "0:v", "-preset", "veryfast", "-crf", "20", "-pix_fmt", "yuv420p");
  // ffmpeg converts with the BT.601 matrix, and a browser takes a large video for BT.709 unless told.
  command.outputOptions("-colorspace", "smpte170m", "-movflags", "+faststart");
  for (const { file } of clips) {
    command.input(named(file)).inputFormat("s16le").inputOptions("-ar", String(SAMPLE_RATE), "-ac", "1");
  }
  if (clips.length > 0) command.complexFilter(mix(clips, seconds), "voice").audioCodec("aac");
  await finished(command.output(named(encoding.output)), encoding.signal);
}

/** The filters that put each clip in its place, in a track as long as the video. */
function mix(clips: readonly Clip[], seconds: number): string[] {
  const filters: string[] = [];
  let mixes = "";
  for (let first = 0; first < clips.length; first += CLIPS_IN_A_MIX) {
    const own = clips.slice(first, first + CLIPS_IN_A_MIX);
    const start = first === 0 ? 0 : own[0]!.from;
    const end = clips[first + CLIPS_IN_A_MIX]?.from ?? seconds;
    const delayed = own.map(({ from }, at) => {
      filters.push(`[${first + at + 1}:a]adelay=${Math.round((from - start) * 1000)}[clip${first + at}]`);
      return `[clip${first + at}]`;
    });
    const samples = Math.round((end - start) * SAMPLE_RATE);
    filters.push(`${delayed.join("")}amix=inputs=${own.length}:normalize=0,apad=whole_len=${samples}[mix${first}]`);
    mixes += `[mix${first}]`;
  }
  return [...filters, `${mixes}concat=n=${Math.ceil(clips.length / CLIPS_IN_A_MIX)}:v=0:a=1[voice]`];
}

/** By way of a lossless file: in one pass, ffmpeg would hold every frame in memory until it had the palette. */
export async function encodeGif(encoding: Encoding): Promise<void> {
  const { output, signal } = encoding;
  const lossless = named(`${output}.mov`);
  const palette = named(`${output}.png`);
  await finished(fromPixels(encoding).videoCodec("qtrle").output(lossless), signal);
  await finished(ffmpeg(lossless).videoFilters("palettegen").output(palette), signal);
  const painted = ffmpeg(lossless).input(palette).complexFilter("paletteuse=dither=none:diff_mode=rectangle");
  await finished(painted.format("gif").output(named(output)), signal);
}

/** Turns any sound file into the raw samples of a `Clip`. */
export function toSamples(sound: string, format: "mp3" | "wav", output: string, signal: AbortSignal): Promise<void> {
  const command = ffmpeg(named(sound)).inputFormat(format).audioChannels(1).audioFrequency(SAMPLE_RATE);
  return finished(command.format("s16le").output(named(output)), signal);
}
