import {
  areaOf,
  bottom,
  contains,
  middle,
  onOneRow,
  right,
  sharedArea,
  sharedHeight,
  sharedWidth,
  type Box,
} from "../../base/boxes.js";
import { quoted } from "../../dsl/parts.js";
import type { Scene } from "../observation.js";
import { emOf } from "../ocr/layout/paragraphs.js";
import { findCue } from "../text/match.js";
import type { Line } from "../types.js";
import type { Anchor } from "./choose-place.js";
import { boxAround } from "./fields.js";
import type { TaggedTarget } from "./kinds.js";

/** OCR boxes wobble by a pixel or two. */
const ALIGNED_PIXELS = 4;
/** Two lines in one small font can measure a fifth apart. A heading is larger than its rows by more. */
const SAME_SIZE = 1.3;

/** What a target's `near` names, and which of the target's places are not that one's. */
export function anchorOf(scene: Scene, target: TaggedTarget): Anchor | undefined {
  if (target.near === undefined) return undefined;
  const places = [...findCue(scene.lines, target.near)].map(({ box }) => box);
  const line = scene.lines.find(({ box }) => places[0] && contains(box, middle(places[0])));
  // A menu's items are in a window of their own, and in no row.
  const isInRows = line && target.kind !== "menuItem";
  const ownerOf = (place: Box, all: readonly Box[]): string | undefined => new Rows(scene, line!, all).ownerOf(place);
  return { name: quoted(target.near), places, ownerOf: isInRows ? ownerOf : undefined };
}

/** The rows or cards around one of them, known by their texts and by the control that they repeat. */
class Rows {
  /** The texts above and below the anchor, itself included, from the top. */
  readonly #column: Line[];
  /** Those of them that could name another row. */
  readonly #peers: Line[];

  constructor(
    private readonly scene: Scene,
    private readonly anchor: Line,
    private readonly controls: readonly Box[],
  ) {
    const isControl = (line: Line): boolean =>
      controls.some((each) => 2 * sharedArea(each, line.box) > areaOf(line.box));
    this.#column = scene.lines.filter(
      (line) =>
        line === anchor || (line.window === anchor.window && areAligned(line.box, anchor.box) && !isControl(line)),
    );
    this.#peers = this.#column.filter((line) => line !== anchor && this.#isLikeAnchor(line));
  }

  ownerOf(place: Box): string | undefined {
    const { anchor } = this;
    const window = this.scene.surfaces?.findLastIndex((surface) => contains(surface, middle(place)));
    if (anchor.window !== undefined && window !== anchor.window) return "another window";
    if (onOneRow(place, anchor.box)) return this.#ownerOnRow(place)?.text;
    const level = this.#peers.find(({ box }) => Math.abs(middle(box).y - middle(place).y) <= 0.4 * box.height);
    if (level) return this.#isOneItem(place) ? undefined : level.text;
    // It is beside an item of two lines, and half way down that.
    if (sharedWidth(place, anchor.box) < 0 && gapBetween(place, anchor.box) < anchor.box.height / 2) return undefined;
    return (this.#ownerAcross(place) ?? (place.y < anchor.box.y ? this.#ownerAbove(place) : this.#ownerBelow(place)))
      ?.text;
  }

  /** Two lists side by side: other rows have a nearer control besides this one, and the anchor's row has lost it. */
  #ownerOnRow(place: Box): Line | undefined {
    const { box, window } = this.anchor;
    const reach = (control: Box): number => -sharedWidth(control, box);
    const isLost = (control: Box): boolean =>
      control.x > box.x &&
      (place.x < box.x || reach(control) < reach(place)) &&
      !this.controls.some((own) => onOneRow(own, box) && sharedWidth(own, control) > 0);
    const fuller = this.#peers.filter((peer) => {
      const row = this.controls.filter((control) => onOneRow(control, peer.box));
      return row.some(isLost) && row.some((control) => sharedWidth(control, place) > 0);
    });
    if (fuller.length < Math.min(2, Math.max(1, this.#peers.length))) return undefined;
    return this.scene.lines.findLast(
      (line) =>
        line !== this.anchor &&
        line.window === window &&
        onOneRow(line.box, place) &&
        line.box.x < place.x - ALIGNED_PIXELS,
    );
  }

  /** Cards side by side: the control is under or over the title of the next one. */
  #ownerAcross(place: Box): Line | undefined {
    if (sharedWidth(place, this.anchor.box) > 0) return undefined;
    return this.scene.lines.find(
      (line) =>
        line !== this.anchor &&
        onOneRow(line.box, this.anchor.box) &&
        sharedWidth(line.box, place) > 0 &&
        this.#isLikeAnchor(line) &&
        !boxAround(this.scene, line.box),
    );
  }

  /** A control follows its label, unless it is much nearer to the caption under it. */
  #ownerAbove(place: Box): Line | undefined {
    const { box } = this.anchor;
    const between = this.#peers.find((peer) => peer.box.y > place.y && peer.box.y < box.y);
    const over = this.#peers.findLast((peer) => peer.box.y < place.y);
    const last = this.#column.findLast((line) => line.box.y < place.y);
    return between ?? (last && 2 * gapBetween(place, box) >= gapBetween(last.box, place) ? over : undefined);
  }

  /** The lines between may describe the anchor's item. A wider gap than the control's own starts another. */
  #ownerBelow(place: Box): Line | undefined {
    const { anchor } = this;
    const down = this.#column.filter(({ box }) => box.y >= anchor.box.y && box.y < place.y);
    const ownGap = gapBetween(down.at(-1)!.box, place);
    const caption = this.#peers.find(({ box }) => box.y > place.y && sharedWidth(box, place) > 0);
    if (caption && 3 * gapBetween(place, caption.box) < ownGap && ownGap < 4 * place.height && this.controls.length > 1)
      return caption;
    const between = down.filter((line) => this.#peers.includes(line));
    const pitches = this.controls.flatMap((a) => this.controls.map((b) => b.y - a.y).filter((down) => down > a.height));
    if (place.y - anchor.box.y >= Math.min(...pitches)) return between.at(-1);
    return between.findLast((line) => {
      const gap = gapBetween(down[down.indexOf(line) - 1]!.box, line.box);
      return gap > Math.max(ownGap, anchor.box.height);
    });
  }

  /** The anchor and the line that the control is level with are one item of several lines, and others are like it. */
  #isOneItem(place: Box): boolean {
    const gaps = this.#column.slice(1).map(({ box }, at) => gapBetween(this.#column[at]!.box, box));
    const items: Line[][] = [];
    for (const [at, line] of this.#column.entries()) {
      if (at > 0 && gaps[at - 1]! < Math.min(...gaps) + line.box.height / 2) items.at(-1)!.push(line);
      else items.push([line]);
    }
    const offsetsIn = (item: Line[]): number[] =>
      this.controls
        .filter((control) => item.some(({ box }) => sharedHeight(box, control) > 0))
        .map((control) => control.y - item[0]!.box.y);
    const own = items.find((item) => item.includes(this.anchor))!;
    const offset = place.y - own[0]!.box.y;
    const isAlike = (item: Line[]): boolean =>
      offsetsIn(item).length === 1 && Math.abs(offsetsIn(item)[0]! - offset) <= ALIGNED_PIXELS;
    return isAlike(own) && items.some((item) => item !== own && item.length === own.length && isAlike(item));
  }

  #isLikeAnchor(line: Line): boolean {
    const a = emOf(line);
    const b = emOf(this.anchor);
    return Math.max(a, b) <= SAME_SIZE * Math.min(a, b);
  }
}

function areAligned(a: Box, b: Box): boolean {
  return [a.x - b.x, middle(a).x - middle(b).x, right(a) - right(b)].some((off) => Math.abs(off) <= ALIGNED_PIXELS);
}

function gapBetween(a: Box, b: Box): number {
  return Math.max(0, a.y - bottom(b), b.y - bottom(a));
}
