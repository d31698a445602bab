import { describe, expect, test } from "vitest";
import { drawn, text } from "../support/draw.js";
import { reader } from "../support/reader.js";

const sighting = async (svg, query, windows?) =>
  (await reader.read(await drawn(svg), [query], undefined, windows)).answers[0];
const isSeen = async (svg, cue, want = true) => (await sighting(svg, { text: cue, want })).seen;

const stripes = Array.from(
  { length: 50 },
  (_, at) => `<path d="M${6 * at} 20l-20 40" stroke="#bbb" stroke-width="2"/>`,
);

describe("unwanted text is seen", () => {
  test.each([
    ["struck out", text(20, 45, "Call the bank", 'text-decoration="line-through"'), "Call the bank"],
    ["struck out in grey", text(20, 45, "Call the bank", 'fill="#888" text-decoration="line-through"'), "bank"],
    ["touching a round icon", `<circle cx="20" cy="40" r="8" fill="#c00"/>${text(28, 45, "Error")}`, "Error"],
    ["touching a bar", `<rect x="24" y="34" width="3" height="11"/>${text(27, 45, "Error: no disk")}`, "Error"],
    ["on stripes", stripes.join("") + text(20, 45, "Payment failed"), "Payment failed"],
    ["by a RegExp, struck out", text(20, 45, "Order 17 sent", 'text-decoration="line-through"'), /Order \d+/],
  ])("%s", async (_, svg, cue) => expect(await isSeen(svg, cue, false)).toBe(true));
});

test.each([
  ["Errors and warnings", "Error"],
  ["Mirror", "Error"],
  ["Item not saved", "Item saved"],
  ["Unsaved", "saved"],
  ["Total 88.00", "86.00"],
  ["12 items", "13 items"],
  ["Disconnected", "Connected"],
])("%j, clearly drawn, does not fail absent(%j)", async (shown, cue) => {
  expect(await sighting(text(20, 45, shown), { text: cue, want: false })).toMatchObject({ seen: false });
});

describe("a phrase", () => {
  const stack = (pitch, ...lines) => lines.map((line, at) => text(20, 40 + pitch * at, line)).join("");
  const column = (x, ...cells) => cells.map((cell, at) => text(x, 40 + 18 * at, cell)).join("");

  test.each([
    [stack(17, "Your changes could not be", "saved to the server today."), "not be saved"],
    [stack(17, "Do you want to keep the file", "Report before you close it?"), "the file Report"],
    [stack(17, "Blue mug", "Sold out", "Red pot"), "Blue mug\nSold out"],
    [stack(17, "Your changes could not be", "saved to the server today."), /not be saved/],
  ])("wraps within its paragraph: %#", async (svg, cue) => expect(await isSeen(svg, cue)).toBe(true));

  test.each([
    ["a tight list", stack(17, "Blue mug", "Sold out", "Red pot"), "mug Sold"],
    ["a list, for a RegExp", stack(17, "Blue mug", "Sold out", "Red pot"), /mug\s+Sold/],
    ["a table", column(20, "Ada", "Grace") + column(200, "paid", "overdue"), "paid overdue"],
    ["a rule", `${stack(20, "the order is not", "sent to the shop")}<path d="M0 45.5h300" stroke="#999"/>`, "not sent"],
  ])("does not go down %s", async (_, svg, cue) => expect(await isSeen(svg, cue)).toBe(false));

  const card = (x, anchor) =>
    text(x, 40, "Photo album", `font-weight="bold" text-anchor="${anchor}"`) +
    text(x, 59, "Prints your pictures in a book", `text-anchor="${anchor}"`);

  test.each([
    ["on the left", card(60, "start")],
    ["centred", card(200, "middle")],
    ["after an icon's letters", card(60, "start") + text(18, 60, "PDF")],
  ])("of a title and its subtitle, %s, is not absent", async (_, svg) => {
    expect(await isSeen(svg, "Photo album Prints your pictures in a book", false)).toBe(true);
    expect(await isSeen(svg, "Photo album Prints your pictures in a box", false)).toBe(false);
    expect(await isSeen(svg, "Photo Prints your pictures", false)).toBe(false);
  });

  test.each([
    ["a short cue over two rows", stack(19, "Delete", "All files", "Rename"), "Delete all files"],
    ["rows that are far apart", stack(60, "Photo album", "Prints your pictures"), "Photo album Prints your pictures"],
    ["rows in the other order", stack(19, "Photo album", "Prints your pictures"), "Prints your pictures Photo album"],
  ])("is absent in %s", async (_, svg, cue) => expect(await isSeen(svg, cue, false)).toBe(false));

  test("does not run from one window into another of the same colour", async () => {
    const svg = text(20, 40, "Item") + text(60, 40, "saved");
    const windows = [0, 56].map((x) => ({ x, y: 0, width: 300, height: 200 }));

    expect(await isSeen(svg, "Item saved")).toBe(true);
    expect((await sighting(svg, { text: "Item saved", want: true }, windows)).seen).toBe(false);
  });
});

test("a text that is only as short as the cue is not offered as its closest", async () => {
  expect(await sighting(text(20, 45, "Order Desk *"), { text: "Yes", want: true })).toEqual({ seen: false, box: null });
});
