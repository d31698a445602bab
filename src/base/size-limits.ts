import { UsageError } from "./errors.js";
import { statOrNothing } from "./paths.js";

/** Each is thousands of steps, and takes seconds to parse. */
const MOST_MEGABYTES = { journey: 1, "step file": 8, log: 64 };

/** For a screen, or a picture of one. */
export const MOST_MEGAPIXELS = 36;

/** Refuses a file by its size, before any of it is read. */
export function refuseIfTooLarge(file: string, kind: keyof typeof MOST_MEGABYTES): void {
  const megabytes = (statOrNothing(file)?.size ?? 0) / 2 ** 20;
  const most = MOST_MEGABYTES[kind];
  if (megabytes <= most) return;
  const size = Math.ceil(megabytes * 10) / 10;
  throw new UsageError(`${file} is ${size} MB, which is over the limit of ${most} MB for a ${kind}.`);
}
