import type { CDPSession } from "playwright-core";
import { intersection, type Box, type Size } from "../../base/boxes.js";
import type { PageNode } from "../page.js";

const STYLES = [
  ...["visibility", "position", "overflow-x", "overflow-y"],
  ...["border-left-width", "border-top-width", "padding-left", "padding-top"],
];
/** The browser's own names for roles that ARIA has. */
const ARIA_ROLES: Record<string, string> = {
  ...{ RootWebArea: "document", image: "img", ColorWell: "button", DisclosureTriangle: "button" },
  ...{ DisclosureTriangleGrouped: "button", Date: "textbox", DateTime: "textbox", InputTime: "textbox" },
  ...{ LayoutTable: "table", LayoutTableRow: "row", LayoutTableCell: "cell" },
};

/* eslint-disable @typescript-eslint/explicit-function-return-type -- Playwright does not export the protocol's types. */
const snapshotOf = (cdp: CDPSession) => cdp.send("DOMSnapshot.captureSnapshot", { computedStyles: STYLES });
const treeOf = (cdp: CDPSession, frameId?: string) => cdp.send("Accessibility.getFullAXTree", { frameId });
/* eslint-enable @typescript-eslint/explicit-function-return-type */
type Snapshot = Awaited<ReturnType<typeof snapshotOf>>;
type Accessible = Awaited<ReturnType<typeof treeOf>>["nodes"][number];

/** What clips a node's children: those in the flow, and those that are placed absolutely. */
interface Clips {
  flow: Box;
  placed: Box;
}

/** The page's elements and texts, each with its place and what the accessibility tree says of it. */
export async function readPage(cdp: CDPSession, size: Size): Promise<PageNode> {
  const snapshot = await snapshotOf(cdp);
  const [main, ...frames] = snapshot.documents.map(({ frameId }) => treeOf(cdp, snapshot.strings[frameId]));
  // A frame may have gone since the snapshot.
  const trees = await Promise.all([main!, ...frames.map((tree) => tree.catch(() => ({ nodes: [] })))]);
  const told = trees.flatMap(({ nodes }) => nodes).filter(({ ignored }) => !ignored);
  const screen = { x: 0, y: 0, ...size };
  return documentOf(snapshot, new Map(told.map((node) => [node.backendDOMNodeId, node])), 0, screen, screen);
}

/** `origin` is the corner of the document's frame on the screen, and `frame` is the part of that which shows. */
function documentOf(
  snapshot: Snapshot,
  accessible: ReadonlyMap<number | undefined, Accessible>,
  index: number,
  origin: { x: number; y: number },
  frame: Box,
): PageNode {
  const { nodes, layout, scrollOffsetX = 0, scrollOffsetY = 0 } = snapshot.documents[index]!;
  const stringAt = (at = -1): string => snapshot.strings[at] ?? "";
  // A pseudo-element is listed again for its content.
  const layoutOf = new Map(layout.nodeIndex.map((node, at) => [node, at] as const).reverse());
  const { index: owners = [], value: documents = [] } = nodes.contentDocumentIndex ?? {};
  const made: { node: PageNode; clips: Clips }[] = [];

  for (const [at, id] of nodes.backendNodeId!.entries()) {
    const above = made[nodes.parentIndex![at]!];
    const tag = stringAt(nodes.nodeName![at]).toLowerCase();
    const pairs = nodes.attributes![at]!.map(stringAt);
    const attributes = Object.fromEntries(pairs.flatMap((name, n) => (n % 2 ? [] : [[name, pairs[n + 1]!]])));
    const text = tag === "#text" ? stringAt(nodes.nodeValue![at]) : "";
    const node: PageNode = {
      ...{ id, tag, attributes, text, isInFrame: index > 0, parent: above?.node, children: [] },
      ...toldOf(accessible.get(id)),
    };
    let clips = above?.clips ?? { flow: frame, placed: frame };
    const laidOut = layoutOf.get(at);
    if (!above) Object.assign(node, { box: frame, inView: frame });
    else if (laidOut !== undefined) {
      const [x = 0, y = 0, width = 0, height = 0] = layout.bounds[laidOut]!;
      const box = rounded({ x: x + origin.x - scrollOffsetX, y: y + origin.y - scrollOffsetY, width, height });
      const [visibility, position, overflowX, overflowY, ...edges] = layout.styles[laidOut]!.map(stringAt);
      // A text is given the style of its element.
      const own = tag === "#text" ? "static" : position;
      const clip = own === "fixed" ? frame : own === "absolute" ? clips.placed : clips.flow;
      if (visibility === "visible") Object.assign(node, { box, inView: intersection(box, clip) });
      // The overflow of these two is the frame's.
      const cuts = (overflow?: string): boolean => overflow !== "visible" && tag !== "html" && tag !== "body";
      const flow = intersection(clip, {
        ...(cuts(overflowX) ? { x: box.x, width: box.width } : { x: clip.x, width: clip.width }),
        ...(cuts(overflowY) ? { y: box.y, height: box.height } : { y: clip.y, height: clip.height }),
      });
      clips = { flow, placed: own === "static" ? clips.placed : flow };
      if (node.inView && owners.includes(at)) {
        const [left = 0, top = 0, padLeft = 0, padTop = 0] = edges.map(parseFloat);
        const corner = { x: box.x + left + padLeft, y: box.y + top + padTop };
        const inner = documentOf(snapshot, accessible, documents[owners.indexOf(at)]!, corner, node.inView);
        inner.parent = node;
        node.children.push(inner);
      }
    }
    above?.node.children.push(node);
    made.push({ node, clips });
  }
  return made[0]!.node;
}

function toldOf(node: Accessible | undefined): Pick<PageNode, "role" | "name" | "value" | "states" | "labelId"> {
  if (!node) return { name: "", states: {} };
  const { properties = [] } = node;
  const states = Object.fromEntries(properties.map(({ name, value }) => [name, value.value as unknown]));
  const given = String(node.role?.value);
  const isEditor = given === "generic" && states.editable !== undefined && states.focusable === true;
  return {
    role: isEditor ? "textbox" : (ARIA_ROLES[given] ?? given),
    name: String(node.name?.value ?? ""),
    value: node.value && String(node.value.value),
    states,
    labelId: properties.find(({ name }) => name === "labelledby")?.value.relatedNodes?.[0]?.backendDOMNodeId,
  };
}

function rounded({ x, y, width, height }: Box): Box {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}
