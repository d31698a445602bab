import { App, Step, typeText } from "cuestep";

const LENGTH = Number(process.env.LENGTH ?? 100);

export const APP = App({ command: ["./notepad.py"], window: "Notepad" });

export const STEPS = [
  Step({
    goal: "Write a note.",
    actions: [typeText("".padEnd(LENGTH, "The kettle is on the second shelf. "))],
    cues: [`${LENGTH} characters`],
  }),
];
