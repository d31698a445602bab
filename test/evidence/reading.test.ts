import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { loadFrame } from "../../src/evidence/image.js";
import { createReader } from "../../src/evidence/ocr/reader.js";
import { isBlank } from "../../src/evidence/pixels.js";
import type { Frame } from "../../src/evidence/types.js";
import { drawn, flat, text } from "../support/draw.js";

const reader = createReader();
afterAll(() => reader.close());

async function seenOf(frame: Frame, cues: string[], want = true): Promise<string[]> {
  const { answers } = await reader.read(
    frame,
    cues.map((cue) => ({ text: cue, want })),
  );
  return cues.filter((_, at) => answers[at]!.seen);
}

test.each(["gtk3-2", "gtk4-2", "qt-2", "tk-1", "chromium-3"])(
  "%s shows every phrase and no near miss",
  async (name) => {
    const path = join(import.meta.dirname, "fixtures", name);
    const truth = JSON.parse(readFileSync(`${path}.json`, "utf8")) as { phrases: string[]; nearMisses: string[] };
    const frame = await loadFrame(`${path}.png`);
    expect(await seenOf(frame, truth.phrases)).toEqual(truth.phrases);
    expect(await seenOf(frame, truth.nearMisses)).toEqual([]);
    // Doubt counts against absent(), but a number is never taken for another.
    const doubted = await seenOf(frame, truth.nearMisses, false);
    expect(doubted.filter((miss) => /\d/.test(miss))).toEqual([]);
    expect(doubted.length).toBeLessThanOrEqual(1);
  },
);

describe("the text is exact", () => {
  const box = (x: number, width: number, style: string): string =>
    `<rect x="${x}" y="26" width="${width}" height="19" ${style}/>`;
  const boldSerif = 'font-family="DejaVu Serif" font-weight="bold"';
  test.each([
    ["Item saved", text(20, 40, "Item saved", 'font-size="11" fill="#ccc"'), "#222"],
    ["Search files", text(20, 40, "Search files", 'fill="#bbb"'), "white"],
    ["Out of stock", text(20, 40, "Out of stock", 'fill="#e00"'), "#080"],
    ["Welcome", text(20, 120, "Welcome", 'font-size="96"'), "white"],
    ["Display page", text(20, 40, "Display page", 'text-decoration="underline"'), "white"],
    ["FINAL BILL", text(20, 40, "FINAL BILL", `${boldSerif} font-size="16"`), "white"],
    ["ALL ITEMS", text(20, 40, "ALL ITEMS", `${boldSerif} font-size="18"`), "white"],
    ["MAIN HALL", text(20, 40, "MAIN HALL", `${boldSerif} text-decoration="underline"`), "white"],
    ["Blue mug", text(20, 40, "Blue mug") + box(85, 1, ""), "white"],
    ["Cancel", text(21, 43, "Cancel") + box(19.5, 50, 'fill="none" stroke="black"'), "white"],
    ["report.txt", box(20, 42, 'fill="#36c"') + text(20, 40, "report", 'fill="white"') + text(62, 40, ".txt"), "white"],
    ["12 items", `<circle cx="12" cy="35" r="8"/>${text(25, 40, "12 items")}`, "white"],
    ...["/var/lib/my_app/log_2.txt", "-1,086.50", "Müller crème", "I agree", "Jam 3 kg", "7", "t@ke#9%x&Q!"].map(
      (words) => [words, text(20, 40, words), "white"],
    ),
  ])("for %s", async (expected, svg, ground) => {
    expect((await reader.read(await drawn(svg!, { ground }), [{ text: expected!, want: true }])).text).toBe(expected);
  });
});

test("a word's box covers its own ink and no other word's", async () => {
  const words = [text(20, 40, "Password"), text(93, 40, "jump_Qx7!y"), text(184, 40, "accepted")];
  const { lines } = await reader.read(await drawn(words.join("")), []);
  expect(lines.map((line) => line.words.length)).toEqual([3]);
  for (const [at, { box }] of lines[0]!.words.entries()) {
    expect(isBlank(await drawn(words.toSpliced(at, 1).join("")), box)).toBe(true);
    const covered = await drawn(
      `${words[at]}<rect x="${box.x}" y="${box.y}" width="${box.width}" height="${box.height}" fill="white"/>`,
    );
    expect(isBlank(covered, { x: 0, y: 0, width: 640, height: 200 })).toBe(true);
  }
});

test("lines come in reading order, and a cue runs along a row but not into another window", async () => {
  const windows =
    '<rect x="5" y="5" width="300" height="190" fill="white"/><rect x="330" y="5" width="300" height="190" fill="white"/>';
  const texts = text(350, 90, "saved") + text(240, 40, "86.00") + text(20, 90, "Item") + text(20, 40, "Total");
  const frame = await drawn(windows + texts, { ground: "black" });
  expect((await reader.read(frame, [])).text).toBe("Total\n86.00\nItem\nsaved");
  expect(await seenOf(frame, ["Total 86.00", "Item saved", "86.00 Item"])).toEqual(["Total 86.00"]);
});

test("a cue that is not seen points to the line most like it, if there is one", async () => {
  const frame = await drawn(text(20, 40, "Welcome") + text(20, 90, "Item not saved"));
  const { answers } = await reader.read(frame, [
    { text: "Item saved", want: true },
    { text: "Quartz", want: false },
  ]);
  expect(answers).toEqual([
    { seen: false, box: null, closestLine: 1 },
    { seen: false, box: null },
  ]);
});

test("a frame reads the same whatever came before it", async () => {
  const frames = await Promise.all(
    ["86.00", "88.00", "86.00 due"].map((total) => drawn(text(20, 40, "Total") + text(20, 90, total))),
  );
  const inTurn = [];
  for (const frame of [...frames, flat(30, 30), ...frames]) inTurn.push(await reader.read(frame, []));
  expect(inTurn.slice(0, 4).map((look) => look.text)).toEqual(["Total\n86.00", "Total\n88.00", "Total\n86.00 due", ""]);
  expect(inTurn.slice(4)).toEqual(inTurn.slice(0, 3));
  expect(await Promise.all(frames.map((frame) => reader.read(frame, [])))).toEqual(inTurn.slice(0, 3));
});

test("a blank screen, one pixel and noise hold no text", async () => {
  const noise = flat(800, 600);
  for (let at = 0, state = 1; at < noise.pixels.length; at++)
    noise.pixels[at] = (state = (state * 48271) % 2147483647) & 255;
  for (const frame of [flat(3840, 2160), flat(1, 1), noise]) expect((await reader.read(frame, [])).lines).toEqual([]);
});
