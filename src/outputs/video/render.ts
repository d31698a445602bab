import path from "node:path";
import sharp from "sharp";
import type { Size } from "../../base/boxes.js";
import { UsageError } from "../../base/errors.js";
import { artefact, type Story } from "../story.js";
import { Bands } from "./band.js";
import { beatsOf, type Beat } from "./beats.js";
import { FPS, LARGEST, canvasFor, onCanvas } from "./canvas.js";
import { cut, timed, type Footage, type Source, type VideoScene } from "./cut.js";
import { decode, encodeGif, encodeMp4 } from "./ffmpeg.js";
import { withRings } from "./marks.js";
import { movementIn } from "./movement.js";
import { narrate } from "./narration.js";
import { srt } from "./srt.js";
import type { Voice } from "./voices.js";

/** For a recording that has no screenshot beside it to tell its size. */
const USUAL_SCREEN = { width: 1440, height: 1080 };
/** A step can be judged, and the next begun, before it is filmed: one frame for the rate, and one for a busy machine. */
const LAG_FRAMES = 2;

export interface RenderOptions {
  format: "mp4" | "gif";
  voice?: Voice;
  /** An empty folder for the video and for what it is made from. */
  workDir: string;
  signal: AbortSignal;
  /** `share` is from 0 to 1. */
  onProgress: (share: number) => void;
  onNotice: (text: string) => void;
}

/** Makes a run's captioned video in `workDir`. */
export async function render(
  story: Story,
  options: RenderOptions,
): Promise<{ file: string; srt: string; seconds: number }> {
  const { format, voice, workDir, signal, onProgress } = options;
  const beats = beatsOf(story);
  const openingShot = story.events.find((each) => each.event === "choice")?.shot;
  const stills = await readable(story, [
    openingShot,
    ...beats.flatMap(({ shot, shotBefore, points }) => (points?.length ? [shot, shotBefore] : [shot])),
  ]);
  const screen = [...stills.values()][0] ?? USUAL_SCREEN;
  const canvas = canvasFor(screen, LARGEST[format]);
  const footage = await footageOf(story, canvas, shownBefore(beats, stills, story), options);
  if (beats.length === 0 || (stills.size === 0 && !footage)) {
    throw new UsageError(
      `${story.log} has nothing to show: no step of it has a screenshot or a recording beside the log.`,
    );
  }

  const captions = beats.map(({ caption }) => caption);
  const speeches = voice && (await narrate(captions, voice, workDir, signal));
  const scenes = cut(beats, {
    footage,
    opening: stills.get(openingShot)?.file,
    still: ({ shot }) => stills.get(shot)?.file,
    spoken: speeches && ((caption) => speeches.get(caption)!.seconds),
  });
  const total = scenes.reduce((sum, { frames }) => sum + frames.length, 0);
  const bands = await Bands.of(captions, canvas.width);
  const recording = footage && decode(story.recording!.file, canvas, "rgb24", signal);
  const encoding = {
    size: { width: canvas.width, height: canvas.height + bands.height },
    pixels: pixelsOf(scenes, { canvas, screen }, bands, recording),
    output: path.join(workDir, `video.${format}`),
    signal,
    onFrames: (count: number) => onProgress(Math.min(1, count / total || 0)),
  };
  const clips = speeches ? timed(scenes).map(({ caption, from }) => ({ file: speeches.get(caption)!.file, from })) : [];
  try {
    await (format === "gif" ? encodeGif(encoding) : encodeMp4(encoding, clips, total / FPS));
  } finally {
    await recording?.return(undefined);
  }
  return { file: encoding.output, srt: srt(scenes), seconds: total / FPS };
}

/** Those of the screenshots that are there, and whole. */
async function readable(
  story: Story,
  shots: (string | null | undefined)[],
): Promise<Map<unknown, Size & { file: string }>> {
  const found = new Map<unknown, Size & { file: string }>();
  for (const shot of new Set(shots)) {
    const file = artefact(story, shot);
    const decoded =
      file &&
      (await sharp(file)
        .raw()
        .toBuffer({ resolveWithObject: true })
        .catch(() => undefined));
    if (decoded) found.set(shot, { file, width: decoded.info.width, height: decoded.info.height });
  }
  return found;
}

/** For the frames in which a beat's input begins, the screenshot that the beat before it ended on. */
function shownBefore(beats: Beat[], stills: Map<unknown, { file: string }>, { recording }: Story): Map<number, string> {
  const shown = new Map<number, string>();
  for (const [at, { input }] of beats.entries()) {
    const still = stills.get(beats[at - 1]?.shot);
    if (!recording || !input || !still) continue;
    const first = Math.round((input.from - recording.firstFrame) * FPS);
    for (let frame = first; frame <= first + LAG_FRAMES; frame++) shown.set(frame, still.file);
  }
  return shown;
}

async function footageOf(
  story: Story,
  canvas: Size,
  shown: ReadonlyMap<number, string>,
  { signal, onNotice }: RenderOptions,
): Promise<Footage | undefined> {
  const { recording, secretShown, events } = story;
  const moved = recording ? await movementIn(recording.file, canvas, shown, signal) : [];
  if (moved.length > 0) return { firstFrame: recording!.firstFrame, moved };
  if (!events.some(({ event }) => event === "recording"))
    onNotice("The run was not recorded, so this is made from its screenshots.");
  else if (secretShown)
    onNotice("The app showed a secret, so this is made from the screenshots, where it is blacked out.");
  else
    onNotice(`The recording ${recording ? "cannot be read" : "is not there"}, so this is made from the screenshots.`);
  return undefined;
}

/** Each frame's screen and then its band. The cut never goes back in the recording, so that is read once. */
async function* pixelsOf(
  scenes: VideoScene[],
  { canvas, screen }: { canvas: Size; screen: Size },
  bands: Bands,
  recording?: AsyncGenerator<Buffer>,
): AsyncGenerator<Buffer> {
  let recorded = { number: -1, pixels: Buffer.alloc(canvas.width * canvas.height * 3) as Buffer };
  const pixelsAt = async (source: Source): Promise<Buffer> => {
    if (typeof source === "string") return onCanvas(source, canvas);
    while (recorded.number < source) {
      const next = await recording!.next();
      recorded = { number: recorded.number + 1, pixels: next.done ? recorded.pixels : next.value };
    }
    return recorded.pixels;
  };
  let last: { source: Source; pixels: Buffer } | undefined;
  for (const { caption, frames, marks } of scenes) {
    const band = await bands.draw(caption);
    for (const [at, source] of frames.entries()) {
      if (source !== last?.source) last = { source, pixels: await pixelsAt(source) };
      yield marks && at < marks.frames ? withRings(last.pixels, canvas, screen, marks.points) : last.pixels;
      yield band;
    }
  }
}
