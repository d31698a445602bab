import type { Part } from "./parts.js";
import { Random } from "./random.js";

export const TOOLKITS = ["gtk3", "gtk4", "qt", "tk", "chromium"] as const;
export const SCREEN = { width: 1440, height: 1080 };

/** What a toolkit is asked to draw. The truth is what it then reports, not this. */
export interface WindowSpec {
  toolkit: (typeof TOOLKITS)[number];
  title: string;
  font: string;
  px: number;
  scale: number;
  dark: boolean;
  accent: string;
  order: string[];
  menus: string[];
  heading: string;
  /** Labels with a field each: the first has the caret, the second shows a hint. */
  form: { labels: string[]; value: string; hint: string };
  table: { head: string[]; rows: string[][]; selected: number };
  notes: { icon: string; link: string; check: string; path: string; prose: string };
  toast: string;
  buttons: string[];
}

export interface Scene {
  name: string;
  desktop: string;
  windows: WindowSpec[];
}

/** For each toolkit: the text size of each window of a screen, and the scale. */
const SCREENS = [
  { sizes: [11, 14], scale: 1 },
  { sizes: [13, 12], scale: 1 },
  { sizes: [16, 15], scale: 1 },
  { sizes: [20], scale: 1 },
  { sizes: [24], scale: 1 },
  { sizes: [12], scale: 2 },
];

export function scenesOf(part: Part): Scene[] {
  const random = new Random(part.seed);
  let count = 0;
  return TOOLKITS.flatMap((toolkit) =>
    SCREENS.map(({ sizes, scale }, at) => ({
      name: `${toolkit}-${at + 1}`,
      desktop: random.pick(part.desktops),
      windows: sizes.map((px) => ({
        toolkit,
        px,
        scale,
        dark: ++count % 2 === 0,
        font: random.pick(part.fonts),
        accent: random.pick(part.accents),
        order: random.pick(part.orders),
        ...textsOf(part, random),
      })),
    })),
  );
}

type Texts = Pick<WindowSpec, "title" | "menus" | "heading" | "form" | "table" | "notes" | "toast" | "buttons">;

function textsOf({ words }: Part, random: Random): Texts {
  const things = random.some(words.things, 10);
  const thing = (): string => things.pop()!;
  const two = (high: number): string => String(random.between(1, high)).padStart(2, "0");
  const file = (): string =>
    random.some(words.stems, 2).join(random.pick(["_", "-"])) +
    random.pick(["", `_${random.between(2, 99)}`]) +
    random.pick([".txt", ".pdf", ".png", ".json", ".csv"]);
  const price = (): string =>
    random.pick(["", "", "$", "€", "-"]) +
    (random.between(100, random.pick([9_999, 999_999])) / 100).toLocaleString("en-US", { minimumFractionDigits: 2 });
  const figure = (): string =>
    random.pick([
      `20${random.between(19, 31)}-${two(12)}-${two(28)}`,
      `${two(23)}:${two(59)}`,
      `${random.between(1, 100)}%`,
      `${random.between(1, 999)}.${random.between(0, 9)} MB`,
      String(random.between(0, 99)),
    ]);
  return {
    title: `${thing()} ${random.pick(words.stems)}`,
    menus: random.some(words.menus, 4),
    heading: `${thing()} #${random.between(100, 9999)}`,
    form: {
      labels: [`${thing()} name:`, `${thing()}:`],
      value: random.pick([file(), random.pick(words.people)]),
      hint: random.pick(words.hints),
    },
    table: {
      head: [thing(), "Price", "Details"],
      rows: [...random.some(words.goods, 3), file()].map((name) => [name, price(), figure()]),
      selected: random.between(0, 3),
    },
    notes: {
      icon: `${random.between(2, 40)} ${thing().toLowerCase()}s`,
      link: `${random.pick(["Open", "Copy", "Manage", "Display"])} ${thing().toLowerCase()} page`,
      check: `${thing()} ${random.pick(words.states)}`,
      path: `/${random.pick(["srv", "var/lib", "opt", "mnt"])}/${random.pick(words.stems)}/${file()}`,
      prose: random.pick(words.prose),
    },
    toast: `${thing()} ${random.pick(words.states)}`,
    buttons: random.some(words.buttons, 3),
  };
}
