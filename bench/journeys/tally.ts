import { App, Step, press } from "cuestep";

export const APP = App({ command: ["./tally.py", process.env.SCENE ?? "nothing"], window: "Tally" });

export const STEPS = Array.from({ length: 15 }, (_, index) =>
  Step({ goal: "Count one more.", actions: [press("space")], cues: [`Pressed ${index + 1} times`] }),
);
