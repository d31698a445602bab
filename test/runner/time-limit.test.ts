import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test, vi } from "vitest";
import { limited } from "../../src/base/clock.js";

test("a time limit outlasts a garbage collection", async () => {
  setFlagsFromString("--expose-gc");
  const signal = limited(new AbortController().signal, 300);

  await sleep(1);
  runInNewContext("gc")();

  await vi.waitFor(() => expect(signal.reason?.name).toBe("TimeoutError"), 10_000);
});
