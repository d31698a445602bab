import type { Box } from "../../base/boxes.js";
import type { Role } from "../../dsl/widgets.js";
import type { State } from "./roles.js";

/** One node of an app's tree, as its toolkit tells of it. Its boxes are the screen's. */
export interface Node extends Details {
  /** The same in each walk. */
  key: string;
  /** AT-SPI's number for its role. */
  spiRole: number;
  role?: Role;
  states: ReadonlySet<State>;
  name: string;
  box: Box;
  inView: Box;
  surface: number;
  isInLabel?: boolean;
  /** With holes for those that do not show, or that there was no time for. */
  children: (Node | undefined)[];
}

/** What only some roles are asked for. */
export interface Details {
  /** The text of the widgets that label it. */
  label?: string;
  /** Its placeholder, or its description, which is often its tooltip. */
  hint?: string;
  text?: string;
  number?: number;
  /** The name of a combobox's choice. */
  choice?: string;
  isPassword?: boolean;
}

export function childrenOf({ children }: Node): Node[] {
  return children.filter((child) => child !== undefined);
}

export function nodesIn(node: Node): Node[] {
  return childrenOf(node).flatMap((child) => [child, ...nodesIn(child)]);
}
