import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { atOnce } from "../../src/base/slices.js";
import { layOut } from "../../src/evidence/ocr/layout/layout.js";
import { createReader } from "../../src/evidence/ocr/reader.js";
import { findStrips } from "../../src/evidence/ocr/layout/strips.js";
import { levelled } from "../../src/evidence/ocr/recognition/shading.js";
import { inkOf } from "../../src/evidence/ocr/recognition/ink.js";
import { contrast, pixelsOf } from "../../src/evidence/pixels.js";
import { drawn, text } from "../support/draw.js";

const reader = createReader();
afterAll(() => reader.close());

const textOf = async (svg, cue) => (await reader.read(await drawn(svg), [{ text: cue, want: true }])).text;
const frame = (x, y, width, height, more = "") =>
  `<rect x="${x + 0.5}" y="${y + 0.5}" width="${width}" height="${height}" fill="none" stroke="#333" ${more}/>`;
const shaded = (top, end) =>
  `<linearGradient id="shade" x2="0" y2="1"><stop stop-color="${top}"/><stop offset="1" stop-color="${end}"/></linearGradient>`;

test.each([
  [
    "on a steep gradient",
    "Ship",
    `${shaded("#fff", "#9ab")}<rect x="14" y="26" width="48" height="20" fill="url(#shade)"/>${frame(14, 26, 48, 20)}`,
  ],
  ["in a dotted focus ring", "UTF-8", frame(17, 27, 46, 16, 'stroke-dasharray="1 1"')],
  ["in a box that it touches", "Unspecified", frame(19, 28, 84, 15)],
])("text %s is read", async (_, words, svg) => {
  expect(await textOf(svg + text(20, 40, words), words)).toBe(words);
});

const SHADES = [
  ["#fff", "#8ac", "#222"],
  ["#678", "#112", "#fd4"],
  ["#36f", "#c3a", "#fff"],
  ["#f4f4f4", "#d8d8d8", "#aaa"],
];

test.each([
  ["from left to right", 'x2="1" y2="0"'],
  ["from a corner", 'x2="1" y2="1"'],
  ["from top to bottom", 'x2="0" y2="1"'],
])("labels on buttons that are shaded %s are read, whatever the colours", async (_, way) => {
  const labels = ["OK", "Ship", "12.50", "Privacy policy"];
  for (const [from, to, ink] of SHADES) {
    const shade = `<linearGradient id="shade" ${way}><stop stop-color="${from}"/><stop offset="1" stop-color="${to}"/></linearGradient>`;
    const buttons = labels.map((label, at) => {
      const button = `<rect x="10" y="${21 + 45 * at}" width="${9 * label.length + 24}" height="27" fill="url(#shade)"/>`;
      return button + text(20, 40 + 45 * at, label, `fill="${ink}"`);
    });
    const queries = labels.map((label) => ({ text: label, want: true }));

    expect((await reader.read(await drawn(shade + buttons.join("")), queries)).text).toBe(labels.join("\n"));
  }
});

test.each(["Stopped", "12.50", "Forgot your password?"])("%s is read on a button with a shine", async (label) => {
  const button = '<rect x="8" y="21" width="190" height="28" fill="#15a"/>';
  const shine = '<rect x="8" y="21" width="190" height="14" fill="#69d"/>';

  expect(await textOf(button + shine + text(20, 40, label, 'fill="white"'), label)).toBe(label);
});

test("a progress bar's label is read wherever the bar has got to", async () => {
  const label = "Shipped 45%";
  for (let end = 24; end < 110; end += 7) {
    const done = `<clipPath id="done"><rect y="25" width="${end}" height="21"/></clipPath>`;
    const bar = `<g clip-path="url(#done)"><rect width="300" height="60" fill="#27c"/>${text(20, 40, label, 'fill="white"')}</g>`;
    const svg = `${done}<rect y="25" width="290" height="21" fill="#ddd"/>${text(20, 40, label)}${bar}`;

    expect(await textOf(svg, label), `at ${end} px`).toBe(label);
  }
});

test.each(["OK", "Repot the basil", "Privacy policy"])(
  "%s is read over a spelling checker's red line",
  async (words) => {
    for (const [ground, ink] of [
      ["white", "black"],
      ["#222", "white"],
    ]) {
      const squiggle = `<path d="M18 43 ${"l2 -2 l2 2 ".repeat(2 * words.length + 3)}" fill="none" stroke="#e01b24"/>`;
      const dots = `<path d="M18 43 h${8 * words.length + 12}" stroke="#e01b24" stroke-width="2" stroke-dasharray="2 2"/>`;
      for (const line of [squiggle, dots]) {
        const screen = await drawn(line + text(20, 40, words, `fill="${ink}"`), { ground });

        expect((await reader.read(screen, [{ text: words, want: true }])).text).toBe(words);
      }
    }
  },
);

test.each(["OK", "Cancel", "Visible"])(
  "the lower half of a bold %s on Swing's blue button is no red line",
  async (label) => {
    const button = `${shaded("#fff", "#b8cfe5")}<rect x="8" y="26" width="90" height="18" fill="url(#shade)"/>`;

    expect(await textOf(button + text(20, 40, label, 'font-weight="bold" font-size="12" fill="#333"'), label)).toBe(
      label,
    );
  },
);

test("red underscores and commas between black words are kept", async () => {
  const red = (sign) => `<tspan fill="#e01b24">${sign}</tspan>`;

  expect(await textOf(`<text x="20" y="40">user${red("_")}name${red(",")} 12${red(".")}50</text>`, "user_name")).toBe(
    "user_name, 12.50",
  );
});

test("the tails of letters are kept where an underline falls across rows of pixels", async () => {
  for (const [y, height] of [
    [41.4, 1.2],
    [41.7, 1.3],
    [40.9, 1.4],
  ]) {
    const rule = `<rect x="20" y="${y}" width="96" height="${height}"/>`;

    expect(await textOf(text(20, 40, "Privacy policy") + rule, "Privacy policy")).toBe("Privacy policy");
  }
});

test("a shaded tab is read, and so is the plain one that is tight beside it", async () => {
  const tab = `${shaded("#39f", "#06e")}<rect x="17" y="25" width="131" height="20" rx="3" fill="url(#shade)"/>`;
  const svg = tab + text(20, 40, "Message Headers", 'fill="white"') + text(151, 40, "Attached Files and Pictures");

  expect(await textOf(svg, "Message Headers")).toMatch(/Message Headers\s+Attached Files and Pictures/);
});

test("a shaded toolbar is no ink under a disabled label, though an icon lies in the margin", async () => {
  const bar = `${shaded("#e8e8e8", "#d0d0d0")}<rect width="140" height="14" fill="url(#shade)"/>`;
  const svg = `${bar}<circle cy="7" r="5" fill="#aab"/>${text(8, 11, "Apply Changes", 'fill="#aaa"')}`;
  const toolbar = await drawn(svg, { width: 140, height: 14 });
  const ink = inkOf(levelled({ ...toolbar, pixels: pixelsOf(toolbar).map((pixel) => pixel & 0xffffff) }));

  expect(ink.values.filter((_, at) => at % 140 === 130)).toEqual(new Uint8ClampedArray(14));
});

test("two labels with a radio button between them are not one word", async () => {
  const radio = '<circle cx="94" cy="35" r="6" fill="none" stroke="#333"/><circle cx="94" cy="35" r="3"/>';
  const read = await textOf(text(20, 40, "Standard") + radio + text(104, 40, "Express"), "Express");

  expect(read.split(/\s+/)).toEqual(expect.arrayContaining(["Standard", "Express"]));
});

test("a rule parts two numbers, however close it is to them", async () => {
  const svg = text(20, 40, "3") + '<rect x="30" y="5" width="1" height="90" fill="grey"/>' + text(32, 40, "45.00");
  const { answers } = await reader.read(
    await drawn(svg),
    ["45.00", "345.00"].map((cue) => ({ text: cue, want: true })),
  );

  expect(answers.map(({ seen }) => seen)).toEqual([true, false]);
});

test.each([12, 16, 20, 26])("a round first letter is not dropped, at %i px", async (size) => {
  for (const words of ["Open page", "OK", "0 items"])
    expect(await textOf(text(20, 60, words, `font-size="${size}"`), words)).toBe(words);
});

test.each([..."047=-+÷()"])("a lone %s on a key is read", async (sign) => {
  expect(await textOf(frame(10, 18, 40, 34, 'rx="4"') + text(26, 40, sign), sign)).toBe(sign);
});

test("one row of edge is no sign, however sure the network is of it", async () => {
  const { edges } = atOnce(layOut(await drawn("")));
  const stripsOf = (height) => atOnce(findStrips([{ x: 9, y: 9, width: 6, height, area: 6, score: 700 }], edges));

  expect([stripsOf(1), stripsOf(2)]).toEqual([[], [{ x: 9, y: 9, width: 5, height: 1 }]]);
});

test("a raised number is not taken for more digits", async () => {
  const power = `<text x="20" y="60" font-size="24">1.5×10<tspan dy="-8" font-size="15">30</tspan></text>`;
  const queries = ["1.5×10³⁰", "1030", "103", "10"].map((cue) => ({ text: cue, want: true }));
  const { answers } = await reader.read(await drawn(power), queries);

  expect(answers.map(({ seen }) => seen)).toEqual([true, false, false, false]);
});

test("a raised letter is read as that letter, and a raised sign is not", async () => {
  const raised = (sign) =>
    `<text x="20" y="60" font-size="26">Up to 10<tspan dy="-9" font-size="21">${sign}</tspan></text>`;

  expect((await reader.read(await drawn(raised("n")), [])).text).toBe("Up to 10n");
  expect((await reader.read(await drawn(raised("*")), [])).text).toMatch(/^Up to 10\P{L}$/u);
});

test.each([14, 27, 40, 56])("an ellipsis stays with its word at %i px", async (size) => {
  const frame = await drawn(text(20, 90, "Translate…", `font-size="${size}"`));

  expect((await reader.read(frame, [])).text).toBe("Translate...");
});

test("a word's box leaves out the expander before it", async () => {
  const frame = await drawn(`<path d="M10 52h11l-5.5 6z" fill="#666"/>${text(28, 60, "Plugins", 'font-size="12"')}`);
  const [{ box }] = (await reader.read(frame, [{ text: "Plugins", want: true }])).answers;

  expect(box.x).toBeGreaterThan(24);
  expect(box.x).toBeLessThan(30);
});

test("a frame has the same lines whether it is looked at anew, or after another", async () => {
  const place = fc.record({ x: fc.integer({ min: 0, max: 900 }), y: fc.integer({ min: 10, max: 790 }) });
  const screenOf = (places) =>
    drawn(places.map(({ x, y }) => text(x, y, "Total 86.00") + frame(x - 3, y - 14, 90, 19)).join(""), {
      width: 1000,
      height: 800,
    });
  const spotsOf = ({ spots }) => spots.map(({ box, key }) => ({ box, key }));
  await fc.assert(
    fc.asyncProperty(fc.array(place, { minLength: 30, maxLength: 30 }), place, async (places, other) => {
      const earlier = atOnce(layOut(await screenOf([...places.slice(1), other])));
      const screen = await screenOf(places);
      expect(spotsOf(atOnce(layOut(screen, earlier)))).toEqual(spotsOf(atOnce(layOut(screen))));
    }),
    { seed: 1, numRuns: 8 },
  );
});

test.each([12, 13, 14, 16])("two first letters that touch are not erased as an icon, at %i px", async (size) => {
  const svg = text(20, 40, "System", `font-size="${size}" font-weight="bold" letter-spacing="-0.7"`);

  expect(await textOf(svg, "System")).toBe("System");
});

test("the line that marks an L as a shortcut is no underscore", async () => {
  const svg = text(20, 40, "SQL to run", 'font-size="13"') + '<rect x="38" y="41" width="8" height="1"/>';

  expect(await textOf(svg, "SQL to run")).toBe("SQL to run");
});

test("a menu's item and its shortcut stay one row, beside a page's line that is a little higher", async () => {
  const page = text(10, 94, "updated pages", 'font-size="15"');
  const item = text(250, 100, "Delete browsing data") + text(480, 100, "Ctrl+Del");
  const query = { text: "Delete browsing data Ctrl+Del", want: true };

  expect((await reader.read(await drawn(page + item), [query])).answers[0].seen).toBe(true);
});

test("a ground that is shaded in any direction is levelled to about one colour", () => {
  const slope = fc.double({ min: -1.5, max: 1.5, noNaN: true });
  const channel = fc.record({ start: fc.integer({ min: 115, max: 140 }), across: slope, down: slope });
  const width = 60;
  const height = 16;
  fc.assert(
    fc.property(fc.tuple(channel, channel, channel), (channels) => {
      const colourAt = (x, y) =>
        channels.reduce(
          (colour, { start, across, down }) => (colour << 8) | Math.round(start + across * x + down * y),
          0,
        );
      const pixels = Uint32Array.from({ length: width * height }, (_, at) =>
        colourAt(at % width, Math.floor(at / width)),
      );
      const flat = levelled({ width, height, pixels }).pixels;

      expect(Math.max(...flat.map((pixel) => contrast(pixel, flat[8 * width + 30])))).toBeLessThanOrEqual(12);
    }),
    { seed: 1, numRuns: 200 },
  );
});
