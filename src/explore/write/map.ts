import sharp from "sharp";
import { h } from "../../outputs/report/html.js";
import { clipped } from "../../outputs/words.js";
import type { Screen } from "../atlas.js";
import { nameOfScreen, pictureOf } from "./areas.js";
import type { Folder } from "./folder.js";
import { runsOf } from "./steps.js";

const CARD = { width: 220, height: 140, caption: 22 };
const GAP = { x: 190, y: 18, margin: 24 };
/** A picture with more could not be read. */
const MOST_SCREENS = 60;

interface Node {
  screen: Screen;
  children: Node[];
  x: number;
  y: number;
}

/** A tree of the screens, from left to right. Each hangs from the one that it was first reached from. */
export async function drawMap(screens: readonly Screen[], folder: Folder): Promise<Buffer> {
  const nodes = screens
    .filter(pictureOf)
    .slice(0, MOST_SCREENS)
    .map((screen): Node => ({ screen, children: [], x: 0, y: 0 }));
  const [root] = nodes as [Node];
  for (const node of nodes.slice(1)) {
    const { path } = node.screen;
    const above = nodes.filter(({ screen }) => screen.path.length < path.length && path.includes(screen.path.at(-1)!));
    (above.at(-1) ?? root).children.push(node);
  }
  let rows = 0;
  const place = (node: Node, depth: number): void => {
    node.x = GAP.margin + depth * (CARD.width + GAP.x);
    node.y = GAP.margin + rows * (CARD.height + CARD.caption + GAP.y);
    if (node.children.length === 0) rows++;
    for (const child of node.children) place(child, depth + 1);
  };
  place(root, 0);

  const width = Math.max(...nodes.map(({ x }) => x)) + CARD.width + GAP.margin;
  const height = Math.max(...nodes.map(({ y }) => y)) + CARD.height + CARD.caption + GAP.margin;
  const svg = h`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="DejaVu Sans, sans-serif" font-size="12">
    <rect width="100%" height="100%" fill="#fff"/>${nodes.map(markupOf)}</svg>`;
  const thumbnails = await Promise.all(
    nodes.map(async ({ screen, x, y }) => ({
      input: await sharp(folder.path(pictureOf(screen)!))
        .resize(CARD.width - 2, CARD.height - 1, { fit: "contain", background: "#f1f3f5" })
        .toBuffer(),
      left: x + 1,
      top: y + CARD.caption,
    })),
  );
  return sharp(Buffer.from(svg.markup)).composite(thumbnails).png().toBuffer();
}

function markupOf({ screen, children, x, y }: Node): ReturnType<typeof h> {
  const level = (top: number): number => top + CARD.caption + CARD.height / 2;
  const edges = children.map((child) => {
    const start = x + CARD.width;
    const run = runsOf(child.screen.path).at(-1) ?? [];
    const label = run.map(({ move }) => move.control?.name || (move.kind === "form" ? "Enter" : "")).join(" > ");
    return h`<path d="M${start} ${level(y)}h16V${level(child.y)}H${child.x}m-7 -4l7 4l-7 4" fill="none" stroke="#868e96" stroke-width="1.5"/>
      <text x="${start + 22}" y="${level(child.y) - 7}" fill="#495057">${clipped(label, 24)}</text>`;
  });
  return h`${edges}<rect x="${x + 0.5}" y="${y + 0.5}" width="${CARD.width - 1}" height="${CARD.caption + CARD.height - 1}" fill="#343a40" stroke="#343a40"/>
    <text x="${x + 8}" y="${y + 15}" fill="#fff">${clipped(nameOfScreen(screen), 30)}</text>`;
}
