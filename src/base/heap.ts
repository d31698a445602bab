import { setFlagsFromString } from "node:v8";

/**
 * For cuestep's own processes. Left alone, V8 lets more garbage pile up the longer a process lives. In the memory
 * benchmark, the peak at 500 steps was 1.17 of that at 50, and with this it is 0.95.
 */
export function limitHeapGrowth(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=25");
}
