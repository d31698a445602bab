import { setFlagsFromString } from "node:v8";

let isLimited = false;

/**
 * For cuestep's own processes. Left alone, V8 lets more garbage pile up the longer a process lives. In the memory
 * benchmark, the peak at 500 steps was 1.17 of that at 50, and with this it is 0.95.
 */
export function limitHeapGrowth(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=25");
  isLimited = true;
}

/** A browser's frames come as strings of megabytes. Under that limit, every third one costs a full collection. */
export function liftHeapLimit(): void {
  if (!isLimited) return;
  setFlagsFromString("--semi-space-growth-factor=2");
  setFlagsFromString("--heap-growing-percent=0");
}
