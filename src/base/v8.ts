import { setFlagsFromString } from "node:v8";

/** Most runs are over by then, and those that read a browser's frames would lose a tenth of their time to the limit. */
const LIMIT_HEAP_AFTER_MS = 8000;

/** For cuestep's own processes, never for one that uses the API. */
export function tuneV8(): void {
  // By default, a quarter of a short run's processor time goes to optimising code that will hardly run again.
  setFlagsFromString("--wasm-tiering-budget=50000000");
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=300000");
  setTimeout(limitHeapGrowth, LIMIT_HEAP_AFTER_MS).unref();
}

/** Left alone, V8 lets more garbage pile up the longer a process lives, and the memory benchmark is not flat. */
function limitHeapGrowth(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=25");
}
