import { vi } from "vitest";
import { clock } from "../../src/clock.js";
import { mapStrings } from "../../src/dsl/captures.js";
import { validate } from "../../src/dsl/validate.js";
import { createJudge as cuesJudge } from "../../src/judge/cues.js";
import { event } from "../../src/log/events.js";
import { runJourney } from "../../src/runner/journey.js";
import { Secrets } from "../../src/secrets/secrets.js";
import { lineAt } from "../screen/draw.js";

const SIDE = 320;
const BOX = { x: 0, y: 0, width: SIDE, height: SIDE };

/** A desktop whose screen is a list of texts. `on` maps a key to what the app does about it. */
export class FakeDesktop {
  failed = new AbortController();
  signal = this.failed.signal;
  attached = false;
  calls = [];
  on = {};
  texts = new WeakMap();
  #changes = 0;
  #shade = 0;

  constructor(...lines) {
    this.show(...lines);
  }

  /** A small change to the screen. With no lines, the window is blank. */
  show(...lines) {
    const pixels = Buffer.alloc(SIDE * SIDE * 4, this.#shade);
    if (lines.length > 0) pixels.fill(++this.#changes % 2 ? 200 : 255, 0, 12).writeUInt16LE(this.#changes, 16);
    this.lines = lines;
    this.frame = { width: SIDE, height: SIDE, pixels };
    this.texts.set(this.frame, lines);
  }

  after(ms, ...lines) {
    setTimeout(() => this.show(...lines), ms);
  }

  /** Changes a corner of the screen, or all of it, every 30 ms. */
  animate(size, forMs = Infinity) {
    const until = performance.now() + forMs;
    const timer = setInterval(() => {
      if (performance.now() > until) return clearInterval(timer);
      if (size === "all") this.#shade = (this.#shade + 37) % 150;
      this.show(...this.lines);
    }, 30);
  }

  open = async () => ({ own: "/own", app: "/app" });
  launch = async () => void this.calls.push("launch");
  capture = async () => ({ frame: this.frame, windows: [BOX] });
  focusApp = async () => void this.calls.push("focusApp");
  park = async () => void this.calls.push("park");
  catchUp = async () => {};
  isHung = async () => false;
  stderr = "";
  newStderr = async () => {
    const { stderr } = this;
    this.stderr = "";
    return stderr;
  };
  close = async () => void this.calls.push("close");
  press = async (key) => void (this.calls.push(key), this.on[key]?.());
  type = this.press;
  restart = () => this.press("restart");
}

/** Reads a fake desktop's texts, taking `readMs` over each frame that it has not met. */
function fakeReader(desktop, readMs) {
  const met = new WeakSet();
  return {
    async look(frame, queries) {
      if (readMs > 0 && !met.has(frame)) await clock.sleep(readMs);
      met.add(frame);
      const texts = desktop.texts.get(frame);
      const lines = texts.map((text, at) => lineAt(0, 40 * at, text));
      const sightings = queries.map(({ text }) => {
        const at = texts.findIndex((each) => (typeof text === "string" ? each === text : text.test(each)));
        return { seen: at >= 0, box: lines[at]?.box ?? null };
      });
      return { lines, text: texts.join("\n"), sightings };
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
  const { mask } = (parts.secrets ??= new Secrets(new Map()));
  let status;
  void runJourney({ stepfile: "journey.ts" }, journey ?? validate("journey.ts", { STEPS, POPUPS: popups, NEVER }), {
    desktop,
    clock,
    reader: fakeReader(desktop, readMs),
    judge: cuesJudge(),
    log: {
      runDir: "/run",
      write: (each) => events.push(event.parse({ v: 1, t: 0, run: "run", ...mapStrings(each, mask) })),
      shoot: async (name) => name,
    },
    hooks: {
      setup: async () => ({}),
      teardown: async () => void desktop.calls.push("teardown"),
      check: async (step, ctx) => (await STEPS[step - 1].check(ctx)) || "returned false",
      ...hooks,
    },
    pictures: { updating: false, get() {} },
    dir: "/",
    signal: never,
    impatience: never,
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
