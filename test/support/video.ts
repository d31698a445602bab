import { readFileSync } from "node:fs";
import { execa } from "execa";

/** What ffprobe says of a file's picture and sound. */
export async function probe(file) {
  const args = ["-v", "error", "-count_frames", "-show_streams", "-of", "json", `file:${file}`];
  const { streams } = JSON.parse((await execa("ffprobe", args)).stdout);
  return Object.fromEntries(streams.map((stream) => [stream.codec_type, stream]));
}

export async function ffmpeg(file, ...args) {
  const options = { encoding: "buffer", stripFinalNewline: false, maxBuffer: 2 ** 30 };
  return Buffer.from((await execa("ffmpeg", ["-v", "error", "-i", `file:${file}`, ...args, "-"], options)).stdout);
}

/** Each frame as RGB rows, after a filter that leaves it this size. */
export async function framesOf(file, filter, width, height) {
  const all = await ffmpeg(file, "-vf", `${filter},scale=${width}:${height}`, "-pix_fmt", "rgb24", "-f", "rawvideo");
  const length = width * height * 3;
  return Array.from({ length: all.length / length }, (_, at) => all.subarray(at * length, (at + 1) * length));
}

export function captionsIn(srt) {
  const seconds = (stamp) => new Date(`1970-01-01T${stamp.replace(",", ".")}Z`).getTime() / 1000;
  return readFileSync(srt, "utf8")
    .trim()
    .split("\n\n")
    .map((entry) => {
      const [, times, ...lines] = entry.split("\n");
      const [from, to] = times.split(" --> ").map(seconds);
      return { from, to, text: lines.join("\n") };
    });
}
