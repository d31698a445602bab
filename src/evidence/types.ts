import type { Box } from "../base/boxes.js";

/** One picture of the screen. It is never changed once made. */
export interface Frame {
  readonly width: number;
  readonly height: number;
  /** Four bytes a pixel: blue, green, red, unused. Rows are not padded. */
  readonly pixels: Buffer;
}

export interface Word {
  text: string;
  box: Box;
  /** From 0 to 100. */
  confidence: number;
  /** The indexes in its text of the characters that the model was not sure of. */
  doubted?: number[];
  /** It has an "l" that is drawn just as a capital "I" would be. */
  hasBareStem?: boolean;
}

export interface Line {
  text: string;
  box: Box;
  words: Word[];
  /** True when the line before it on its row is in another window or pane, so that no cue runs across the two. */
  apart?: boolean;
  /** The window that it is in, counted from the bottom, where that is known. */
  window?: number;
  /** Set when the line close under it is, or may be, another row or item and not the rest of its paragraph. */
  ends?: "surely" | "maybe";
  /** The indexes of those of its words that have a table's line before them. */
  cells?: number[];
  /** It runs up or down the screen. */
  isTurned?: boolean;
}

export interface Reading {
  /** In reading order. */
  lines: Line[];
  /** The lines, joined with newlines. */
  text: string;
  /** One for each query, in order. */
  answers: Answer[];
}

/** Text to look for. */
export interface Query {
  text: string | RegExp;
  /** False when the text must not be there. */
  want: boolean;
  /** It is sought only among the plain lines. That it is not seen then proves nothing. */
  isGlance?: boolean;
  /** Gives what the app says that it draws, where that is quicker to learn than a doubtful line is to read again. */
  askApp?: () => Promise<readonly Statement[]>;
  /** Only text whose words all have their middle in this box counts. */
  region?: Box;
  /** Only a match that this is true of counts. `lines` are the first look's, whichever look found the match. */
  accepts?: (match: { box: Box; words: Word[] }, lines: readonly Line[]) => boolean;
}

export interface Occurrence extends Box {
  /** For a RegExp, the words that it matched. */
  matched?: string;
}

/** What a reading says of one query. */
export interface Answer {
  seen: boolean;
  box: Box | null;
  /** Each place where it is. */
  places?: Occurrence[];
  /** For unwanted text that was not read exactly, but is likely to be there: what was read. It counts as seen. */
  likely?: string;
  /** For unwanted text that was not seen: there was too much unread ink to look through. */
  isUnknown?: boolean;
  /** For text that was not seen: the index of the line most like it, if any is alike. */
  closestLine?: number;
  /** For wanted text that was not read exactly: the app says that it draws that text there. */
  isWitnessed?: boolean;
  /** For wanted text that was read, in doubt: what the app says that it draws there. It counts as not seen. */
  contradictedBy?: string;
}

export interface Reader {
  /**
   * Reads the frame and looks for each query in it. A frame that was read before costs next to nothing.
   * No text runs from one of the `windows` into another. They are given from the bottom up.
   */
  read(frame: Frame, queries: readonly Query[], signal?: AbortSignal, windows?: readonly Box[]): Promise<Reading>;
  close(): Promise<void>;
}

/** A text that the app says it draws in a box. */
export interface Statement {
  text: string;
  box: Box;
}
