import type { Size } from "../base/boxes.js";

export const FRAMES_A_SECOND = 10;

/** A recording that is under way. */
export interface Recording {
  /** When its first frame was taken, in seconds since the epoch on this machine's clock. */
  firstFrame: number;
  /** Ends it after one more frame. The file is then whole, and on this machine. */
  stop(): Promise<void>;
}

/** The ffmpeg command that records a display. It ends on a `q` on its stdin, or on SIGINT or SIGTERM. */
export function recorderCommand(display: string, { width, height }: Size, file: string): string[] {
  const input = [
    // With its default probe, ffmpeg takes a second of frames before it says when the first one was.
    ...["-probesize", "32", "-f", "x11grab", "-framerate", String(FRAMES_A_SECOND)],
    // H.264 as browsers play it has even sides.
    ...["-video_size", `${width - (width % 2)}x${height - (height % 2)}`, "-i", display],
  ];
  return encoderCommand(input, file);
}

/** Each half second is written as a fragment that needs no index, so the file plays however ffmpeg ends. */
export function encoderCommand(input: readonly string[], file: string): string[] {
  return [
    ...["ffmpeg", "-hide_banner", "-nostats", "-y", ...input],
    ...["-c:v", "libx264", "-preset", "ultrafast", "-tune", "zerolatency", "-crf", "23", "-threads", "1"],
    ...["-pix_fmt", "yuv420p", "-g", String(FRAMES_A_SECOND * 10), "-r", String(FRAMES_A_SECOND)],
    ...["-movflags", "empty_moov+default_base_moof+frag_keyframe", "-frag_duration", "500000", "-flush_packets", "1"],
    ...["-f", "mp4", `file:${file}`],
  ];
}

/** The time of the first frame, on the recording machine's clock, once ffmpeg's stderr has it. */
export function firstFrameIn(stderr: string): number | undefined {
  const time = /Duration: N\/A, start: (\d+\.\d+),/.exec(stderr)?.[1];
  return time === undefined ? undefined : Number(time);
}

/** Why ffmpeg ended, from its stderr. For a build that cannot film a display, its own last line says nothing useful. */
export function whyEnded(stderr: string): string {
  if (/Unknown input format: 'x11grab'/.test(stderr))
    return "this build has no x11grab. Debian's and Ubuntu's have it.";
  return stderr.trim().split("\n").at(-1)!;
}
