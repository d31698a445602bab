// A lockfile knows a step by a hash of how it is written, so this has each form of cue and target.
import { App, Cand, Step, absent, captured, click, drag, fill, hover, scroll } from "cuestep";

export const APP = App({ command: ["./app.py"], window: "Shelf" });
export const VOLATILE = [/.+/];

const TOP = { x: 0, y: 0, width: 500, height: 60, relativeTo: "window" } as const;
const NEVER_PICKED = Cand({
  id: "other",
  does: "Do all else",
  actions: [
    drag({ nth: 1, text: "Store" }, { y: 9, x: 9, relativeTo: "window" }),
    click({ offset: { x: 1, y: 2 }, menuItem: /Open/ }),
    scroll("down", { until: "End", at: { text: "Store" } }),
  ],
});

export const STEPS = [
  Step({
    goal: "Order a mug.",
    cands: [
      Cand({ id: "go", does: "Order", when: ["Ready"], actions: [...fill("Name", "Mug"), click({ label: "Store" })] }),
      NEVER_PICKED,
    ],
    done: "It is placed.",
    cues: [{ region: TOP, text: "placed" }, absent(/Error/i), absent({ text: "Ready", region: TOP })],
    capture: { order: /Order (\d+)/ },
  }),
  Step({
    goal: "Track it.",
    cands: [Cand({ id: "go", does: "Track", actions: [hover("Name"), click({ text: "Track", near: "Store" })] })],
    done: "It is on its way.",
    cues: [`${captured("order")} is on its way`],
  }),
];
