import { expect, test } from "vitest";
import { placed, placementOf } from "../../src/desktop/atspi/placement.js";
import { corrected } from "../../src/desktop/atspi/quirks.js";
import { SPI } from "../../src/desktop/atspi/roles.js";
import { inRows } from "../../src/desktop/atspi/rows.js";
import { unchangedSince } from "../../src/desktop/atspi/unchanged.js";
import { Buses } from "../../src/desktop/dbus/buses.js";
import { drawn, text } from "../support/draw.js";

const WINDOW = { x: 0, y: 0, width: 640, height: 200 };
const TRAY = { x: 0, y: 1056, width: 24, height: 24 };
const node = (key, x, more = {}) => {
  const box = { x, y: 20, width: 100, height: 30 };
  return { key, role: "button", name: key, box, inView: box, states: new Set(), children: [], ...more };
};

/** The keys of the nodes that a walk would not ask about again, once "Next" has been redrawn. */
async function keptOf(sought, { now = {}, gap = undefined, parent = {} } = {}) {
  const buttons = [node("Back", 0), node("Save", 150), node("Next", 300), node("Help", 450)];
  const root = node("root", 0, { role: "window", box: WINDOW, inView: WINDOW, children: buttons, ...parent });
  const observe = async (svg) => ({ frame: await drawn(svg), windows: [WINDOW], surfaces: [WINDOW, TRAY] });
  const last = {
    observation: await observe(""),
    request: { cells: [] },
    tree: { widgets: buttons, gap },
    roots: [root],
  };
  return [...unchangedSince(last, { ...(await observe(text(310, 40, "Next"))), ...now }, { cells: [], sought }).keys()];
}

const SAVE = [{ role: "button", name: "Save" }];

test("a walk asks again about what is sought, what was redrawn, and what holds those", async () => {
  expect(await keptOf(SAVE)).toEqual(["Back", "Help"]);
});

test.each([
  ["for an absence or a count", undefined, {}],
  ["for a widget that was not there", [{ role: "button", name: "Undo" }], {}],
  ["after a walk that was cut short", SAVE, { gap: "the app does not answer" }],
  ["with a menu open", SAVE, { now: { surfaces: [WINDOW, { ...WINDOW, width: 50 }] } }],
  ["in a web page", SAVE, { parent: { role: "document" } }],
])("it asks about everything %s", async (_, sought, options) => {
  expect(await keptOf(sought, options)).toEqual([]);
});

test("a Qt 6 window is placed at any scale", () => {
  const window = { x: 0, y: 25, width: 2048, height: 1415 };
  const extents = { x: 0, y: 15, width: 1225, height: 846 };
  const placement = placementOf({ name: "", extents, hasAnyScale: true }, window, { windows: [window] });

  expect(placed({ ...extents, width: 0, height: 0 }, placement)).toMatchObject({ x: 0, y: 25 });
  expect(placement.scale).toBeCloseTo(1.67);
});

test("a scaled Chromium's page is not scaled twice", () => {
  const page = { x: 21, y: 145, width: 1563, height: 1274 };
  const context = { placement: { scale: 1.5, x: 0, y: 0 }, layoutBox: page, clip: page };

  expect(placed(page, corrected(context, page, SPI.webPage))).toEqual(page);
});

test("with no at-spi2-core, an app is started with its tree off, and the fault says what to install", async () => {
  const machine = {
    connect: async () => ({ serve: async () => true, askDaemon: async () => undefined }),
    advertised: async () => [],
    read: async () => undefined,
  };
  const buses = new Buses(machine, {});

  expect(await buses.serve("unix:path=/session", {})).toEqual({});
  expect(buses.fault).toContain("apt-get install at-spi2-core");
});

test("a false indent is taken off the first cell of a row, as far as the tree's edge", () => {
  const startsOf = (first) => {
    const cells = [node("Name", first, { role: "cell" }), node("Size", 200, { role: "cell" })];
    const [row] = inRows(node("tree", 0, { role: "tree", box: WINDOW, inView: WINDOW, children: cells }), 18);
    return [row, ...row.children].map(({ inView }) => inView.x);
  };

  expect(startsOf(40)).toEqual([22, 22, 200]);
  expect(startsOf(2)).toEqual([0, 0, 200]);
});
