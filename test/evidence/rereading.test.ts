import { describe, expect, test, vi } from "vitest";
import { Cache } from "../../src/evidence/ocr/cache.js";
import { ScreenReader } from "../../src/evidence/ocr/reader.js";
import { vote } from "../../src/evidence/ocr/recognition/vote.js";
import type { Query, Word } from "../../src/evidence/types.js";
import { drawn, lineAt, text } from "../support/draw.js";

const read = (words: string, confidence: number): Word[] =>
  lineAt(1, 1, words).words.map((word) => ({ ...word, confidence }));
const spelt = (words: Word[]): string => words.map((word) => word.text).join(" ");

describe("a vote", () => {
  test("settles each word on its own", () => {
    const { words, unanimous } = vote([read("Tota1 86.00", 80), read("Total 88.00", 80), read("Total 86.00", 70)]);
    expect([spelt(words), unanimous]).toEqual(["Total 86.00", false]);
  });

  test("decides where the spaces are", () => {
    expect(spelt(vote([read("Signin", 80), read("Sign in", 70), read("Sign in", 60)]).words)).toBe("Sign in");
  });

  test("keeps a first word whose box starts elsewhere in each reading", () => {
    const [about, kde] = read("About KDE", 80);
    const afterIcon = { ...about!, box: { ...about!.box, x: 12 } };

    expect(
      spelt(
        vote([
          [about!, kde!],
          [afterIcon, kde!],
        ]).words,
      ),
    ).toBe("About KDE");
  });

  test("counts readings that a cue cannot tell apart as one", () => {
    expect(vote([read("OK", 80), read("oK", 50), []]).unanimous).toBe(true);
  });
});

describe("a look", () => {
  async function lookWith(first: Word[], second: Word[], query: Query): Promise<[string, boolean, number]> {
    const reread = vi.fn(async () => second);
    const reader = new ScreenReader({
      read: async () => first,
      reread,
      readInk: async () => [],
      close: async () => undefined,
    });
    const frame = await drawn(text(20, 40, "some words"));
    await reader.read(frame, [query]);
    const look = await reader.read(frame, [query]);
    expect((await reader.read(frame, [])).text).toBe(spelt(first));
    return [look.text, look.answers[0]!.seen, reread.mock.calls.length];
  }

  test.each([
    ["is that text", "Written by Evan", 0],
    ["is other text", "Nothing of the kind", 1],
    ["has what is sought", "Written by Evan: disk full", 1],
  ])("votes on a doubtful line unless the app's word for its place explains it: that %s", async (_, said, votes) => {
    const askApp = async () => [{ text: said, box: { x: 0, y: 0, width: 640, height: 200 } }];
    const first = read("Wr1tten bv Evan", 50);
    const [, , count] = await lookWith(first, read("Written by Evan", 93), { text: "Disk full", want: false, askApp });

    expect(count).toBe(votes);
  });

  test("finds a cue that was misread at first", async () => {
    expect(await lookWith(read("88.00", 80), read("86.00", 90), { text: "86.00", want: true })).toEqual([
      "86.00",
      true,
      1,
    ]);
  });

  test("takes back a doubtful match", async () => {
    expect(await lookWith(read("86.00", 80), read("88.00", 90), { text: "86.00", want: true })).toEqual([
      "88.00",
      false,
      1,
    ]);
  });

  test("rereads garble before it calls a cue absent", async () => {
    expect(await lookWith(read("Fzzuv", 30), read("Error", 90), { text: "Error", want: false })).toEqual([
      "Error",
      true,
      1,
    ]);
  });

  test("leaves a sure reading alone", async () => {
    expect(await lookWith(read("88.00", 96), read("86.00", 96), { text: "86.00", want: true })).toEqual([
      "88.00",
      false,
      0,
    ]);
  });
});

test("faint text is read ahead only after a look that needed it, and shows only to such a look", async () => {
  const recognise = vi.fn(async () => read("Words", 96));
  const reader = new ScreenReader({ read: recognise, reread: recognise, readInk: recognise, close: vi.fn() });
  const screenOf = (page) =>
    drawn(text(20, 40, `Page ${page}`, 'fill="white"') + text(20, 120, `Hint ${page}`, 'fill="#4c4c4c"'), {
      ground: "#383838",
    });
  const lookAt = async (frame, ...cues) => {
    recognise.mockClear();
    const queries = cues.map((cue) => ({ text: cue, want: true }));
    return (await reader.read(frame, queries)).lines.length;
  };
  await lookAt(await screenOf(1), "Missing");

  const second = await screenOf(2);
  expect(await lookAt(second)).toBe(1);
  await expect.poll(() => recognise.mock.calls.length, { timeout: 20_000 }).toBe(2);

  const third = await screenOf(3);
  expect(await lookAt(third)).toBe(1);
  expect([await lookAt(second, "Missing"), recognise.mock.calls.length]).toEqual([2, 0]);
  expect([await lookAt(third, "Missing"), recognise.mock.calls.length]).toEqual([2, 1]);
});

test("the cache drops what was used least lately, and keeps no failure", async () => {
  const cache = new Cache<string>(2);
  const put = (key: string): Promise<string> => cache.get(key, async () => key);
  await Promise.all([put("a"), put("b")]);
  cache.peek("a");
  await put("c");
  expect(["a", "b", "c"].map((key) => cache.peek(key))).toEqual(["a", undefined, "c"]);
  await expect(cache.get("d", () => Promise.reject(new Error("no")))).rejects.toThrow("no");
  expect(await put("d")).toBe("d");
});
