import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { absent } from "../../src/index.js";
import { FakeDesktop } from "../support/fake-desktop.js";
import { cand, fakeRun } from "../support/fake-run.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const SAVE = { cands: [cand("s")], cues: ["Saved"], tries: 1 };

function appThat(reacts, ...first) {
  const desktop = new FakeDesktop(...(first.length > 0 ? first : ["Form"]));
  desktop.on.s = () => reacts(desktop);
  return desktop;
}

test("the wait ends once the cues hold on a still screen", async () => {
  const { status, verify } = await fakeRun(
    appThat((app) => app.after(300, "Saved")),
    [SAVE],
  );

  expect(status).toBe("passed");
  expect(verify.ms).toBeGreaterThanOrEqual(400);
  expect(verify.ms).toBeLessThan(500);
});

test("a spinner does not stall it", async () => {
  const desktop = appThat((app) => {
    app.animate("corner");
    app.after(300, "Saved");
  });

  expect((await fakeRun(desktop, [SAVE])).verify).toMatchObject({ ok: true, ms: expect.toSatisfy((ms) => ms < 650) });
});

test("beside a spinner that stops, the wait ends 200 ms after the cues are seen, and an error in that time counts", async () => {
  for (let spinsMs = 160; spinsMs < 300; spinsMs += 30) {
    const run = (errorMs) => {
      const desktop = appThat((app) => {
        app.show("Saved");
        app.animate("corner", spinsMs);
        app.after(errorMs, "Saved", "Error");
      });
      return fakeRun(desktop, [{ ...SAVE, cues: ["Saved", absent("Error")] }]);
    };
    expect((await run(1000)).verify).toMatchObject({ ok: true, ms: expect.toSatisfy((ms) => ms <= 225) });
    expect((await run(195)).status).toBe("failed");
  }
});

test("it waits out a large animation, and sees the error at its end", async () => {
  const desktop = appThat((app) => {
    app.show("Saved");
    app.animate("all", 800);
    app.after(780, "Saved", "Error");
  });

  expect((await fakeRun(desktop, [{ ...SAVE, cues: ["Saved", absent("Error")] }])).status).toBe("failed");
});

test("text that is gone before the screen is still does not count", async () => {
  expect(
    (
      await fakeRun(
        appThat((app) => {
          app.show("Saved");
          app.after(60, "Form");
        }),
        [SAVE],
      )
    ).status,
  ).toBe("failed");
});

test.each([
  ["a still screen", undefined, 0],
  ["a slow reader", undefined, 900],
  ["a spinner", "corner", 0],
  ["a spinner and a slow reader", "corner", 150],
  ["a video", "all", 0],
])("a 400 ms toast is seen with %s, whenever it comes", async (_, motion, readMs) => {
  for (let delay = 0; delay < 600; delay += 47) {
    const desktop = appThat((app) => {
      if (motion) app.animate(motion);
      app.after(delay / 2, "Busy");
      app.after(delay + 1, "Saved");
      app.after(delay + 401, "List");
    });
    const { status, verify } = await fakeRun(desktop, [SAVE], { readMs });
    vi.clearAllTimers();
    expect({ delay, status, screen: verify.screen }).toEqual({ delay, status: "passed", screen: "Saved" });
  }
});

test("cues count only together, in one frame", async () => {
  const desktop = appThat((app) => {
    app.show("Saved");
    app.after(500, "Mug");
  });
  const { halt } = await fakeRun(desktop, [{ ...SAVE, cues: ["Saved", "Mug"] }]);

  expect(halt.detail).toContain("did not hold together");
});

test("cues that held before the action get the whole wait and a warning", async () => {
  const { verify } = await fakeRun(
    appThat(() => {}, "Saved"),
    [SAVE],
  );

  expect(verify).toMatchObject({ ok: true, warnings: [expect.stringContaining("proves little")] });
  expect(verify.ms).toBeGreaterThanOrEqual(2000);
});

test("so a step with only an absent() cue sees an error that comes late", async () => {
  const desktop = appThat((app) => app.after(1900, "Error"));

  expect((await fakeRun(desktop, [{ ...SAVE, cues: [absent("Error")] }])).status).toBe("failed");
});

test("an error that came and went in that wait is reported", async () => {
  const desktop = appThat((app) => {
    app.after(100, "Error");
    app.after(600, "Form");
  });
  const { verify } = await fakeRun(desktop, [{ ...SAVE, cues: [absent("Error")] }]);

  expect(verify.warnings).toContain('"Error" showed during the wait, and then went.');
});

test("a blank window meets no absent() cue", async () => {
  const desktop = appThat((app) => app.show(), "Loading");

  expect((await fakeRun(desktop, [{ ...SAVE, cues: [absent("Loading")] }])).status).toBe("failed");
});

test("the first step waits for the window to be drawn", async () => {
  const desktop = new FakeDesktop();
  desktop.after(1500, "Form");
  desktop.on.s = () => desktop.lines.length > 0 && desktop.show("Saved");

  expect((await fakeRun(desktop, [SAVE])).status).toBe("passed");
});

test.each([
  ["is drawn at once", { drawnAt: 0, movesMs: 0, readMs: 0 }, [100, 130]],
  ["is slow to read", { drawnAt: 0, movesMs: 0, readMs: 60 }, [100, 130]],
  ["slides in", { drawnAt: 500, movesMs: 600, readMs: 0 }, [1170, 1260]],
  ["slides in at the last moment", { drawnAt: 2950, movesMs: 600, readMs: 0 }, [3620, 3720]],
])(
  "the first action comes as soon as a window that %s is still",
  async (_, { drawnAt, movesMs, readMs }, [from, to]) => {
    const desktop = new FakeDesktop(...(drawnAt > 0 ? [] : ["Form"]));
    const start = performance.now();
    let actedAt;
    if (drawnAt > 0) desktop.after(drawnAt, "Form");
    setTimeout(() => desktop.animate("all", movesMs), drawnAt);
    desktop.on.s = () => {
      actedAt = performance.now() - start;
      desktop.show("Saved");
    };
    await fakeRun(desktop, [SAVE], { readMs });

    expect(actedAt).toBeGreaterThanOrEqual(from);
    expect(actedAt).toBeLessThan(to);
  },
);

test("a first pick waits for a `when`", async () => {
  const desktop = appThat((app) => app.show("Saved"), "Loading");
  desktop.after(1000, "Form");

  expect((await fakeRun(desktop, [{ ...SAVE, cands: [cand("s", { when: ["Form"] }), cand("esc")] }])).picks).toEqual([
    "s",
  ]);
});

test("a pure assertion that holds takes no wait and gets no warning", async () => {
  const { verify } = await fakeRun(new FakeDesktop("Saved"), [{ cues: ["Saved"] }]);

  expect(verify).toMatchObject({ ok: true, warnings: [], ms: expect.toSatisfy((ms) => ms < 200) });
});

test("holdMs halts on a late error, however brief, with no further try", async () => {
  const desktop = appThat((app) => {
    app.show("Saved");
    app.after(800, "Saved", "Error");
    app.after(870, "Saved");
  });
  const { halt, picks } = await fakeRun(desktop, [
    { ...SAVE, tries: 3, cues: ["Saved", absent("Error")], holdMs: 1000 },
  ]);

  expect(halt).toMatchObject({ reason: "postcondition", screen: "Saved\nError", p: 0 });
  expect(picks).toEqual(["s"]);
});

test("holdMs forgives one frame of a repaint, but not text that goes", async () => {
  const step = { ...SAVE, holdMs: 1000 };
  const repaints = appThat((app) => {
    app.show("Saved");
    app.after(500);
    app.after(540, "Saved");
  });
  const loses = appThat((app) => {
    app.show("Saved");
    app.after(500, "Form");
  });

  expect((await fakeRun(repaints, [step])).status).toBe("passed");
  expect((await fakeRun(loses, [step])).status).toBe("failed");
});

function appWithVideo(reacts) {
  const desktop = appThat(reacts);
  desktop.animate("all");
  return desktop;
}

test("a video that was playing already is not waited out", async () => {
  const desktop = appWithVideo((app) => app.after(300, "Saved"));

  expect((await fakeRun(desktop, [SAVE])).verify).toMatchObject({ ok: true, ms: expect.toSatisfy((ms) => ms < 800) });
});

test("over such a video, a 400 ms toast is seen whenever it comes, and a flash is not", async () => {
  for (let delay = 0; delay < 300; delay += 23) {
    const statuses = [];
    for (const shownMs of [400, 60]) {
      const desktop = appWithVideo((app) => {
        app.after(delay, "Saved");
        app.after(delay + shownMs, "List");
      });
      statuses.push((await fakeRun(desktop, [SAVE], { readMs: 150 })).status);
      vi.clearAllTimers();
    }
    expect({ delay, statuses }).toEqual({ delay, statuses: ["passed", "failed"] });
  }
});

test("over such a video, an absent() cue still gets the whole wait", async () => {
  const desktop = appWithVideo((app) => {
    app.show("Saved");
    app.after(1500, "Saved", "Error");
  });

  expect((await fakeRun(desktop, [{ ...SAVE, cues: ["Saved", absent("Error")] }])).status).toBe("failed");
});

test("once a video has ended, a transition is waited out again", async () => {
  const desktop = appThat((app) => {
    app.show("Saved");
    app.animate("all", 800);
  });
  desktop.animate("all", 2500);

  expect((await fakeRun(desktop, [SAVE])).verify.ms).toBeGreaterThan(800);
});

test.each([0, 900])("a hold covers the same time after the action with a read of %i ms", async (readMs) => {
  const step = { ...SAVE, cues: ["Saved", absent("Error")], holdMs: 1000 };
  const withErrorAt = (ms) =>
    appThat((app) => {
      app.show("Saved");
      app.after(ms, "Saved", "Error");
    });

  for (const ms of [300, 700, 1050]) expect((await fakeRun(withErrorAt(ms), [step], { readMs })).status).toBe("failed");
  const { status, verify } = await fakeRun(withErrorAt(9000), [step], { readMs });
  expect(status).toBe("passed");
  expect(verify.ms).toBeLessThan(1200 + readMs);
});
