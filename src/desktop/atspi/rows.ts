import { intersection, isEmpty, onOneRow, union } from "../../base/boxes.js";
import { childrenOf, type Node } from "./node.js";
import type { State } from "./roles.js";

/** Those of its first cell's states that a row has too. */
const OF_THE_ROW: State[] = ["enabled", "sensitive", "focused", "expandable", "expanded"];

/** A table's children, with a row made for each run of cells, since most toolkits tell of no rows. */
export function inRows(table: Node, falseIndent: number): Node[] {
  const children: Node[] = [];
  let row: Node | undefined;
  for (const child of childrenOf(table)) {
    const isCell = child.role === "cell" || (child.role === "text" && table.role === "table");
    if (!isCell || isEmpty(child.box)) children.push(child);
    else if (row && onOneRow(row.box, child.box)) addCell(row, child);
    else {
      const cell = startedEarlier(child, Math.min(falseIndent, child.box.x - table.box.x), table);
      const { box, inView, surface } = cell;
      const states = new Set(OF_THE_ROW.filter((state) => child.states.has(state)));
      row = { key: "", spiRole: 0, role: "row", name: "", states, box, inView, surface, children: [cell] };
      children.push(row);
    }
  }
  return children;
}

function startedEarlier(cell: Node, by: number, table: Node): Node {
  if (by <= 0 || isEmpty(cell.inView)) return cell;
  const box = { ...cell.box, x: cell.box.x - by, width: cell.box.width + by };
  return { ...cell, box, inView: intersection(box, table.inView) };
}

function addCell(row: Node, cell: Node): void {
  row.children.push(cell);
  row.box = union(row.box, cell.box);
  if (!isEmpty(cell.inView)) row.inView = isEmpty(row.inView) ? cell.inView : union(row.inView, cell.inView);
}
