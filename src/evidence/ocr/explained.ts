import { contains, middle } from "../../base/boxes.js";
import { ALIKE, likeness, squeeze } from "../text/likeness.js";
import type { Query } from "../types.js";
import { kinship, squeezed } from "./answers.js";
import type { Piece } from "./lines.js";

/** A reading this like what the app says of its place is a reading of that text. */
const SAME_TEXT = 0.7;

/**
 * Leaves out each doubtful piece that reads much as the app says it does, where the app's text is nothing like what is
 * sought. A vote on it could not change an answer. The second look still covers it.
 */
export async function unexplained(pieces: Piece[], queries: readonly Query[]): Promise<Piece[]> {
  const sought = queries.map(({ text }) => text);
  const ask = queries.find((query) => query.askApp)?.askApp;
  if (pieces.length === 0 || !ask || !sought.every((text) => typeof text === "string")) return pieces;
  const statements = await ask();
  return pieces.filter((piece) => {
    const here = statements.filter(({ box }) => piece.words.some((word) => contains(box, middle(word.box))));
    const said = squeeze(here.map(({ text }) => text).join(""));
    const isSought = sought.some((text) => kinship(squeeze(text), said) >= ALIKE);
    return isSought || likeness(squeezed(piece), said) < SAME_TEXT;
  });
}
