import fc from "fast-check";
import { expect, test } from "vitest";
import { cut, timed } from "../../src/outputs/video/cut.js";
import { srt } from "../../src/outputs/video/srt.js";

const FIRST_FRAME = 1000;
const tenths = (most) => fc.integer({ min: 1, max: most * 10 }).map((count) => count / 10);
const step = fc.record({ gap: tenths(20), input: tenths(10), lag: fc.integer({ min: 0, max: 30 }), wait: tenths(60) });

/** A run in which each action first shows `lag` frames after its input began, and a spinner may turn from then on. */
const runs = fc.tuple(fc.array(step, { minLength: 1, maxLength: 8 }), fc.boolean()).map(([steps, spins]) => {
  const moved = [];
  const beats = [];
  const shows = [];
  let t = FIRST_FRAME;
  const frameAt = (time) => Math.round((time - FIRST_FRAME) * 10);
  for (const [at, { gap, input, lag, wait }] of steps.entries()) {
    const from = t + gap;
    t = from + input + lag / 10 + wait;
    shows.push(frameAt(from) + lag);
    while (moved.length <= frameAt(t)) moved.push(moved.length === shows[at] || (spins && moved.length > shows[at]));
    beats.push({ caption: { tone: "step", lines: [`Step ${at}`] }, input: { from, to: from + input }, until: t });
  }
  return { shows, scenes: cut(beats, { footage: { firstFrame: FIRST_FRAME, moved }, still: () => undefined }) };
});

test("each caption starts on the frame where its action shows, however late the app answers", () => {
  const property = fc.property(runs, ({ shows, scenes }) => {
    expect(scenes.filter(({ caption }) => caption).map(({ frames }) => frames[0])).toEqual(shows);
  });
  fc.assert(property, { seed: 51 });
});

test("the cut never goes back, drops the dead start, and gives a step time to be read but not its whole wait", () => {
  const property = fc.property(runs, ({ scenes }) => {
    const frames = scenes.flatMap((scene) => scene.frames);
    expect(frames).toEqual(frames.toSorted((a, b) => a - b));
    expect(timed(scenes)[0].from).toBeLessThanOrEqual(1);
    for (const { from, to } of timed(scenes)) expect(to - from).toSatisfy((length) => length > 1.499 && length < 12);
  });
  fc.assert(property, { seed: 52 });
});

test("no caption can end its subtitle, time it or style it", () => {
  const piece = fc.constantFrom("<i>", "</i>", "{\\an8}", "\\N", "-->", "--->", "&amp;", "3", " ", "00:00:01,000", "a");
  const line = fc.array(piece, { minLength: 1 }).map((pieces) => pieces.join("").trim() || "a");
  const property = fc.property(fc.array(line, { minLength: 1, maxLength: 3 }), (lines) => {
    const [, , ...written] = srt([{ caption: { tone: "step", lines }, frames: [0] }])
      .trimEnd()
      .split("\n");
    for (const each of written) expect(each).not.toMatch(/-->|<[/\w]|[{}]|\\\w|&\w+;|^\d*$/);
    const asShown = written.map((each) => each.replaceAll("\u2060", "").replaceAll("❴", "{").replaceAll("❵", "}"));
    expect(asShown).toEqual(lines);
  });
  fc.assert(property, { seed: 53 });
});
