import { vi } from "vitest";
import { clock } from "../../src/base/clock.js";
import { mapStrings } from "../../src/dsl/captures.js";
import { picturesIn } from "../../src/evidence/pictures/files.js";
import { validate } from "../../src/journeys/validate.js";
import { createJudge as cuesJudge } from "../../src/judge/cues.js";
import { event } from "../../src/log/events.js";
import { runJourney } from "../../src/runner/run-journey.js";
import { Secrets } from "../../src/secrets/secrets.js";
import { AppSession } from "../../src/session/app-session.js";
import { lineAt } from "./draw.js";

/** Reads a fake desktop's texts, taking `readMs` over each frame that it has not met. A glance misses "Faint". */
function fakeReader(desktop, readMs) {
  const met = new WeakSet();
  return {
    async read(frame, queries) {
      if (readMs > 0 && !met.has(frame.pixels)) await clock.sleep(readMs);
      met.add(frame.pixels);
      const texts = desktop.texts.get(frame.pixels);
      const lines = texts.map((text, at) => lineAt(0, 40 * at, text));
      const answers = queries.map(({ text, isGlance }) => {
        if (isGlance && String(text).startsWith("Faint")) return { seen: false, box: null };
        const at = texts.findIndex((each) => (typeof text === "string" ? each === text : text.test(each)));
        return { seen: at >= 0, box: lines[at]?.box ?? null };
      });
      return { lines, text: texts.join("\n"), answers };
    },
  };
}

/** Runs steps against a fake desktop on a simulated clock, so that the waits can be measured exactly. */
export async function fakeRun(
  desktop,
  steps,
  { readMs = 0, hooks = {}, popups, never: NEVER, journey, ...parts } = {},
) {
  const STEPS = steps.map((step) => ({ goal: "Goal.", done: "Done.", cands: [], ...step }));
  const events = [];
  const never = new AbortController().signal;
  const { secrets = new Secrets(new Map()) } = parts;
  const reader = fakeReader(desktop, readMs);
  const session = new AppSession({ desktop, reader, secrets, pictures: picturesIn("/"), signal: never });
  let status;
  void runJourney({ stepfile: "journey.ts" }, journey ?? validate("journey.ts", { STEPS, POPUPS: popups, NEVER }), {
    session,
    judge: cuesJudge(),
    log: {
      runDir: "/run",
      write: (each) => events.push(event.parse({ v: 1, t: 0, run: "run", ...mapStrings(each, secrets.mask) })),
      shoot: async (name) => name,
    },
    hooks: {
      setup: async () => ({}),
      teardown: async () => void desktop.calls.push("teardown"),
      check: async (step, ctx) => (await STEPS[step - 1].check(ctx)) || "returned false",
      ...hooks,
    },
    dir: "/",
    forceQuitSignal: never,
    fromStep: 1,
    strict: false,
    ...parts,
  }).then((result) => (status = result));
  while (!status) await vi.advanceTimersByTimeAsync(50);
  const all = (name) => events.filter((each) => each.event === name);
  return {
    status,
    events,
    all,
    picks: all("choice").map(({ id }) => id),
    verify: all("verify").at(-1),
    halt: all("halt")[0],
  };
}

export function cand(key, more = {}) {
  return { id: key, does: key, actions: [{ type: "press", keys: [key] }], ...more };
}

/** A judge that picks the first row, and gives these scores in turn. */
export function scoring(...scores) {
  return {
    name: "scripted",
    pick: async ({ table }) => ({ id: table[0].id, confidence: 1 }),
    score: async () => (scores.length > 1 ? scores.shift() : scores[0]),
  };
}
