import { App, Cand, Step, press } from "../../src/index.js";

export const APP = App({ command: ["./counter.py"], window: "Counter" });

const TURN = Cand({ id: "turn", does: "Turn the page", once: true, actions: [press("space")] });

export const STEPS = Array.from({ length: Number(process.env.PAGES ?? 1) }, (_, index) =>
  Step({ goal: "Turn the page.", cands: [TURN], done: "The next page shows.", cues: [`Page ${index + 1}`] }),
);
