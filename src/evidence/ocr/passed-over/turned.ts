import { areaOf, encloses, sharedArea, union, type Box } from "../../../base/boxes.js";
import { mapped, type Work } from "../../../base/slices.js";
import type { Frame } from "../../types.js";
import { allShapes } from "../layout/edges.js";
import type { Layout } from "../layout/layout.js";
import type { Crop } from "../recognition/crop.js";
import { rowsOfGlyphs } from "../second-look/glyph-rows.js";
import { cutOut, MOST_REDRAWN, type Redrawing } from "./redrawing.js";

/** Across a turned line, in pixels, and along it, in those widths. */
const WIDTHS = { least: 7, most: 60 };
const SHORTEST = 1.5;

/** The columns of shapes that are in no level line, each turned a quarter to the left and to the right. */
export function* turnedLines({ edges, spots }: Layout): Work<Redrawing[]> {
  const { frame } = edges;
  const level = spots.map(({ box }) => box).filter(({ width, height }) => width > 2 * height);
  const isInLevelLine = (shape: Box): boolean => level.some((box) => sharedArea(box, shape) > 0.5 * areaOf(shape));
  const shapes = (yield* allShapes(edges)).filter(({ width }) => width <= WIDTHS.most);
  const open = yield* mapped(shapes, (shape) =>
    isInLevelLine(shape) ? [] : [{ ...flipped(shape), area: shape.area }],
  );
  const columns = (yield* rowsOfGlyphs(open.flat(), flipped({ ...frame, x: 0, y: 0 })))
    .map(flipped)
    .filter(({ width, height }) => width >= WIDTHS.least && height >= SHORTEST * width);
  return (yield* mapped(columns.slice(0, MOST_REDRAWN / 2), (box) => bothWays(frame, withEnds(box, shapes)))).flat();
}

/** Takes in a stem or a stop that is too thin to be part of the column, and not the outline of a tab. */
function withEnds(column: Box, shapes: readonly Box[]): Box {
  const reach = {
    x: column.x - 2,
    y: column.y - column.width,
    width: column.width + 4,
    height: column.height + 2 * column.width,
  };
  return shapes.filter((shape) => encloses(reach, shape)).reduce(union, column);
}

function bothWays(frame: Frame, box: Box): Redrawing[] {
  const { crop, toScreen } = cutOut(frame, box);
  const upward = (each: Box): Box => flipped({ ...each, x: crop.height - each.x - each.width });
  const downward = (each: Box): Box => flipped({ ...each, y: crop.width - each.y - each.height });
  return [upward, downward].map((toCrop) => ({
    box,
    crop: turned(crop, toCrop),
    toScreen: (each) => toScreen(toCrop(each)),
    isTurned: true,
  }));
}

function turned(crop: Crop, toCrop: (box: Box) => Box): Crop {
  const pixels = crop.pixels.map((_, at) => {
    const { x, y } = toCrop({ x: at % crop.height, y: Math.floor(at / crop.height), width: 1, height: 1 });
    return crop.pixels[y * crop.width + x]!;
  });
  return { width: crop.height, height: crop.width, pixels };
}

function flipped({ x, y, width, height }: Box): Box {
  return { x: y, y: x, width: height, height: width };
}
