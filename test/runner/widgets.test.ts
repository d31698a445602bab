import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { fingerprint } from "../../src/judge/lock/fingerprint.js";
import { click, never, press } from "../../src/index.js";
import { FakeDesktop } from "../support/fake-desktop.js";
import { fakeRun, scoring } from "../support/fake-run.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const BOX = { x: 0, y: 0, width: 200, height: 20 };
const CHECKED = { role: "checkbox", name: "Remind", checked: true };

/** Its checkbox can change with no pixel changed. */
class TreeDesktop extends FakeDesktop {
  checked = false;
  reads = 0;
  tree = {
    read: async () => {
      this.reads++;
      return { widgets: [{ ...CHECKED, checked: this.checked, box: BOX, inView: BOX, surface: -1, enabled: true }] };
    },
  };
  open = async () => ({ screen: this, input: this, app: this, homes: { own: "/", app: "/" }, tree: this.tree });
}

const short = (more) => ({ cands: undefined, done: undefined, actions: [press("space")], cues: [CHECKED], ...more });

test("a short step acts once, is done when its cues say, and sees a state that changes late with no pixel", async () => {
  const desktop = new TreeDesktop("Remind");
  desktop.on.space = () => setTimeout(() => (desktop.checked = true), 2500);
  const { status, picks, verify } = await fakeRun(desktop, [short()]);

  expect([status, picks]).toEqual(["passed", ["press", "reobserve"]]);
  expect(verify).toMatchObject({
    done: 'The screen shows the checkbox "Remind" (checked).',
    tree: ['checkbox "Remind" (checked)'],
  });
});

test("no judge passes a widget in the wrong state, and it is told the real one", async () => {
  const judge = scoring(1);
  const score = vi.spyOn(judge, "score");
  const { status } = await fakeRun(new TreeDesktop("Remind"), [short({ tries: 1 })], { judge });

  expect(status).toBe("failed");
  expect(score.mock.calls[0][0].cues[0].actual).toBe('The checkbox "Remind" is not checked.');
});

test("a state that held before the action makes a step weak", async () => {
  const { verify } = await fakeRun(Object.assign(new TreeDesktop("Remind"), { checked: true }), [short()]);

  expect(verify.weak).toBe("no-effect");
});

test("beside a spinner, a state is timed from when the tree first has it, and must outlast a repaint", async () => {
  const ticking = (forMs) => {
    const desktop = new TreeDesktop("Remind");
    desktop.on.space = () => {
      desktop.checked = true;
      desktop.animate("corner");
      setTimeout(() => (desktop.checked = false), forMs);
    };
    return fakeRun(desktop, [short({ tries: 1 })]).finally(() => vi.clearAllTimers());
  };

  expect((await ticking(5000)).verify).toMatchObject({ ok: true, ms: expect.toSatisfy((ms) => ms >= 200 && ms < 260) });
  expect((await ticking(90)).status).toBe("failed");
});

test("never() halts on a state that comes and goes", async () => {
  const desktop = new TreeDesktop("Remind");
  desktop.on.space = () => {
    setTimeout(() => (desktop.checked = true), 300);
    setTimeout(() => (desktop.checked = false), 700);
    desktop.after(1000, "Remind", "Saved");
  };

  expect((await fakeRun(desktop, [short({ cues: ["Saved", never(CHECKED)] })])).halt.detail).toContain(
    "must never show",
  );
});

test("a journey of text that passes never reads the tree", async () => {
  const desktop = new TreeDesktop("Remind");
  desktop.on.Remind = () => desktop.after(300, "Saved");
  const { status } = await fakeRun(desktop, [short({ actions: [click("Remind")], cues: ["Saved"] })]);

  expect([status, desktop.reads]).toEqual(["passed", 0]);
});

test("the role that a sentence gives a label leaves its step as a lockfile knows it", () => {
  const hashOf = (target) =>
    fingerprint({ goal: "", cues: [], screen: "", volatile: [], definition: [click(target)] }, String).hash;

  expect(hashOf({ label: "Save", role: "button" })).toBe(hashOf({ label: "Save" }));
  expect(hashOf({ name: "Save", role: "button" })).not.toBe(hashOf({ name: "Save", role: "link" }));
});
