import type { Role } from "../../dsl/widgets.js";

/** Those of AT-SPI's role numbers that are treated apart. */
export const SPI = {
  alert: 2,
  dialog: 16,
  fileChooser: 19,
  filler: 20,
  menu: 33,
  password: 40,
  popupMenu: 41,
  rootPane: 46,
  scrollPane: 49,
  toggleButton: 62,
  viewport: 68,
  sheet: 92,
  webPage: 95,
};

const NUMBERS: Partial<Record<Role, number[]>> = {
  alert: [SPI.alert, 101, 102],
  button: [43, SPI.toggleButton, 129],
  cell: [56],
  checkbox: [7],
  columnheader: [10, 57],
  combobox: [11],
  dialog: [9, SPI.dialog, SPI.fileChooser, 22],
  document: [82, SPI.sheet, 93, 94, SPI.webPage, 96],
  group: [87, 99],
  heading: [83],
  img: [26, 27],
  link: [88],
  list: [31, 98],
  listitem: [32],
  menu: [SPI.menu, SPI.popupMenu],
  menubar: [34],
  menuitem: [35],
  menuitemcheckbox: [8],
  menuitemradio: [45],
  progressbar: [42, 103],
  radio: [44],
  row: [90],
  rowheader: [47, 58],
  scrollbar: [48],
  slider: [15, 51],
  spinbutton: [52],
  status: [54],
  switch: [130],
  tab: [37],
  table: [55],
  tablist: [38],
  text: [29, 81, 116],
  textbox: [SPI.password, 61, 77, 79],
  toolbar: [63],
  tooltip: [64],
  tree: [65, 66],
  treeitem: [91],
  window: [23, 28, 69],
};

const ROLE_OF = new Map(
  Object.entries(NUMBERS).flatMap(([role, numbers]) => numbers.map((number) => [number, role as Role])),
);

/** Nothing for what only lays others out. */
export function roleOf(number: number): Role | undefined {
  return ROLE_OF.get(number);
}

/** Scroll panes, viewports and documents draw nothing outside their box, and neither does a list. */
export function clipsChildren(number: number): boolean {
  return (
    [SPI.scrollPane, SPI.viewport].includes(number) ||
    ["document", "list", "table", "tree"].includes(roleOf(number) ?? "")
  );
}

const STATE_BITS = {
  busy: 3,
  checked: 4,
  enabled: 8,
  expandable: 9,
  expanded: 10,
  focused: 12,
  pressed: 20,
  selectable: 22,
  selected: 23,
  sensitive: 24,
  showing: 25,
  visible: 30,
  managesDescendants: 31,
  indeterminate: 32,
  checkable: 41,
};

export type State = keyof typeof STATE_BITS;

/** AT-SPI sends the states as two words of 32 bits. */
export function statesIn(words: readonly number[]): Set<State> {
  const isSet = (bit: number): boolean => (((words[bit >> 5] ?? 0) >>> (bit & 31)) & 1) === 1;
  return new Set(Object.entries(STATE_BITS).flatMap(([name, bit]) => (isSet(bit) ? [name as State] : [])));
}
