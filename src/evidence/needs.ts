import { isDeepStrictEqual } from "node:util";
import type { TreeRequest } from "./tree/tree.js";

/** What some cues or targets need, besides the screen. Any of it can change while no pixel does. */
export interface Needs {
  tree?: TreeRequest;
  clipboard?: boolean;
  notifications?: boolean;
}

/** The tree, with none of a spreadsheet's cells. */
export const TREE: Needs = { tree: { cells: [] } };

export function joinNeeds(all: readonly (Needs | undefined)[]): Needs {
  const requests = all.flatMap((needs) => needs?.tree ?? []);
  const named = requests.flatMap(({ cells }) => (cells === "all" ? [] : cells));
  const cells = requests.some((request) => request.cells === "all") ? "all" : [...new Set(named)];
  const sought = requests.every((request) => request.sought)
    ? requests.flatMap((request) => request.sought!)
    : undefined;
  return {
    tree: requests.length > 0 ? { cells, sought } : undefined,
    clipboard: all.some((needs) => needs?.clipboard),
    notifications: all.some((needs) => needs?.notifications),
  };
}

export function needsAny({ tree, clipboard, notifications }: Needs): boolean {
  return Boolean(tree || clipboard || notifications);
}

/** Whether a tree that was read for one request has all that another asks for. */
export function serves(read: TreeRequest, asked: TreeRequest): boolean {
  return hasCells(read, asked) && (!read.sought || isDeepStrictEqual(read.sought, asked.sought));
}

export function hasCells({ cells: read }: TreeRequest, { cells: asked }: TreeRequest): boolean {
  return read === "all" || (asked !== "all" && asked.every((name) => read.includes(name)));
}
