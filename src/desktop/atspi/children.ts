import { bottom, right, type Box } from "../../base/boxes.js";
import type { Ref } from "../dbus/bus.js";
import { keyOf, type Client, type Origin } from "./client.js";
import type { Node } from "./node.js";
import { placed, unplaced, type Placement } from "./placement.js";

/** A list that makes its children on demand would make them all if it were asked for them. */
const MOST_LISTED_ON_DEMAND = 200;
const MOST_LISTED = 1500;
/** A table's first children are its column headers, which no point finds. */
const HEADERS = 24;
/** Less than the height of any row. */
const STEP_PIXELS = 8;
/** A point may find a row's label and not the row. */
const MOST_CLIMBED = 6;

/** How to ask about one window's nodes. */
export interface Measure {
  origin: Origin;
  placement: Placement;
}

export function isTooLong({ states }: Node, count: number): boolean {
  return count > (states.has("managesDescendants") ? MOST_LISTED_ON_DEMAND : MOST_LISTED);
}

/** The children that are in view, of a node that has too many to list. It asks what is at each point. */
export async function childrenInView(client: Client, ref: Ref, { inView }: Node, measure: Measure): Promise<Ref[]> {
  const at = async (x: number, y: number): Promise<{ ref: Ref; box: Box } | undefined> => {
    const found = await client.childAt(ref, unplaced({ x, y }, measure.placement), measure.origin);
    const child = found && (await climb(client, found, ref));
    return child && { ref: child, box: placed(await client.extents(child, measure.origin), measure.placement) };
  };
  const rowAt = async (y: number): Promise<Ref[]> => {
    const row: Ref[] = [];
    for (let x = inView.x + STEP_PIXELS; x < right(inView);) {
      const next = await at(x, y);
      if (next) row.push(next.ref);
      x = Math.max(x + STEP_PIXELS, next ? right(next.box) + 2 : x + 4 * STEP_PIXELS);
    }
    return row;
  };
  // A table may start with its rows' headers, and a tree with an indent.
  const columns = [1, 6, 12, 24].map((steps) => inView.x + steps * STEP_PIXELS).filter((x) => x < right(inView));
  const rows: Promise<Ref[]>[] = [];
  for (let y = inView.y + 2; y < bottom(inView);) {
    const first = (await Promise.all(columns.map((x) => at(x, y)))).find(Boolean);
    if (first) rows.push(rowAt(y).catch(() => []));
    y = Math.max(y + STEP_PIXELS, first ? bottom(first.box) + 2 : 0);
  }
  return (await Promise.all(rows)).flat();
}

export async function headersOf(client: Client, ref: Ref): Promise<Ref[]> {
  const first = await Promise.all(Array.from({ length: HEADERS }, (_, index) => client.child(ref, index)));
  return first.filter((child) => child !== undefined);
}

/** The cells of a spreadsheet that have these names. */
export async function cellsNamed(client: Client, sheet: Ref, names: readonly string[]): Promise<Ref[]> {
  const cells = names.map(async (name) => {
    const [, letters = "", row] = /^([A-Z]{1,3})(\d{1,7})$/.exec(name.toUpperCase()) ?? [];
    const column = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
    return row === undefined ? undefined : client.cell(sheet, Number(row) - 1, column - 1);
  });
  return (await Promise.all(cells)).filter((cell) => cell !== undefined);
}

/** The child of `container` that a node is, or is in. */
async function climb(client: Client, start: Ref, container: Ref): Promise<Ref | undefined> {
  let node = start;
  for (let step = 0; step < MOST_CLIMBED && keyOf(node) !== keyOf(container); step++) {
    const parent = await client.parent(node);
    if (!parent || keyOf(parent) === keyOf(container)) return node;
    node = parent;
  }
  return undefined;
}
