import type { Page } from "playwright-core";
import type { Box } from "../base/boxes.js";
import type { Direction } from "../dsl/actions.js";
import type { Point } from "../dsl/targets.js";
import type { Click } from "./click.js";

/** Starts the line of a web app's stderr that tells of one. */
export const FAILED_REQUEST = "A request failed: ";

/** An element or a text of a web page. What is in a frame or a shadow root is among the children of its host. */
export interface PageNode {
  id: number;
  /** In lower case. Also "#text", "#document", or a pseudo-element such as "::before". */
  tag: string;
  attributes: Readonly<Record<string, string>>;
  /** For a text, as the document has it. */
  text: string;
  /** On the screen. Both are left out for a node that is hidden. `inView` is the part that nothing clips. */
  box?: Box;
  inView?: Box;
  isInFrame: boolean;
  parent?: PageNode;
  children: PageNode[];
  /** ARIA's. Left out for a node that is not in the accessibility tree. */
  role?: string;
  name: string;
  value?: string;
  /** Such as `checked` and `disabled`, as the browser tells them. */
  states: Readonly<Record<string, unknown>>;
  /** The id of the element that labels it. */
  labelId?: number;
}

/** A node and all that is in it, in the document's order. */
export function nodesIn(node: PageNode): PageNode[] {
  return [node, ...node.children.flatMap(nodesIn)];
}

/** A node and what it is in, from the inside out. */
export function withAncestors(node: PageNode | undefined): PageNode[] {
  return node ? [node, ...withAncestors(node.parent)] : [];
}

/** The texts that are laid out in a node, with single spaces. */
export function textsIn(node: PageNode): string[] {
  return nodesIn(node).flatMap(({ tag, text, box }) => (tag === "#text" && box && spaced(text)) || []);
}

export function spaced(text: string): string {
  return text.replaceAll(/\s+/g, " ").trim();
}

/** One tab of the browser. */
export interface OpenPage {
  readonly page: Page;
  read(): Promise<PageNode>;
  /** The id of the element that a click there would go to. */
  idAt(point: Point): Promise<number | undefined>;
  /** Waits, for a few seconds at most, until no request is under way. */
  untilLoaded(): Promise<void>;
}

/** Keys are named as Playwright names them. */
export type PageInput =
  | { type: "click"; point: Point; how: Click; held: string[] }
  | { type: "hover"; point: Point }
  | { type: "drag"; point: Point; to: Point }
  | { type: "scroll"; point: Point; direction: Direction; pixels: number }
  | { type: "press"; chord: string }
  | { type: "hold"; chord: string }
  | { type: "type" | "paste"; text: string };

/** What the browser itself does for a key. */
export type Shortcut = "reload" | "goBack" | "goForward" | "close";

/** What the browser asks in a dialog or a list of its own. */
export type Asked = "alert" | "confirm" | "prompt" | "beforeunload" | "files" | "options";

export type PageEvent =
  | { type: "goTo"; url: string }
  | { type: "shortcut"; does: Shortcut }
  /** Another tab has come to the front. */
  | { type: "front"; tab: OpenPage }
  | { type: "asked"; kind: Asked; message: string }
  /** `texts` are a prompt's text, the files or the option. Left out if it was cancelled. */
  | { type: "answered"; texts?: string[] }
  | { type: "download"; name: string };

/** Follows all that is done in a browser, in order. */
export interface PageListener {
  /** The input waits for it. Input for a dialog or list of the browser's own is told only by its answer. */
  beforeInput(input: PageInput): Promise<void>;
  onEvent(event: PageEvent): void;
}

/** In a home, the browser's cookies and storage. It is what Playwright takes as `storageState`. */
export const STORAGE_FILE = "browser-state.json";
