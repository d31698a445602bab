import type { Action } from "../../dsl/actions.js";
import type { Cue } from "../../dsl/cues.js";

/** A step, or a sentence, in a file's text. The comments just above it are part of it. */
export interface Block {
  start: number;
  end: number;
  title: string;
  details: string[];
  /** It names the app, and is done once that has started. */
  isStart?: boolean;
}

/** Edits one kind of journey file, and leaves every other byte as it is. Each method may throw a UsageError. */
export interface Format {
  blocksOf(text: string): Block[];
  /** The new blocks come before the one that is now `at`. */
  withActions(text: string, at: number, actions: readonly Action[]): string;
  /** Expects the cue once the blocks before `at` are done. */
  withCue(text: string, at: number, cue: Cue): string;
  /** Expects the app to quit at the action that has just been put before `at`. */
  withExit(text: string, at: number): string;
  without(text: string, at: number): string;
  /** Puts right whatever else an edit by hand needs, such as imports. */
  afterEdit?(text: string): string;
}

/** With the file's own line ends in the new part. */
export function spliced(text: string, start: number, end: number, part: string): string {
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  return text.slice(0, start) + part.replaceAll(/\r?\n/g, lineEnd) + text.slice(end);
}

/** The two blocks, each in the other's place. */
export function swapped(text: string, first: Block, second: Block): string {
  const of = ({ start, end }: Block): string => text.slice(start, end);
  return (
    text.slice(0, first.start) + of(second) + text.slice(first.end, second.start) + of(first) + text.slice(second.end)
  );
}

export function lineStart(text: string, offset: number): number {
  return text.slice(0, offset).lastIndexOf("\n") + 1;
}

/** Counts from 1. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** The spaces that start the line. */
export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset)))![0];
}

/** Cuts a part out, and its lines too if nothing else is on them. */
export function cutOut(text: string, start: number, end: number): string {
  const from = lineStart(text, start);
  const rest = /^[ \t]*(\r?\n|$)/.exec(text.slice(end))?.[0];
  const isAlone = rest !== undefined && text.slice(from, start).trim() === "";
  return isAlone ? text.slice(0, from) + text.slice(end + rest.length) : text.slice(0, start) + text.slice(end);
}
