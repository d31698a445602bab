import { Step, absent, click, fill } from "cuestep";
import { appAt } from "./_phrases.js";

export const APP = appAt("jsoneditor/examples/03_switch_mode.html");

export const STEPS = [
  Step({
    goal: "Search for a value.",
    actions: [...fill({ role: "textbox", nth: 1 }, "Hello")],
    cues: ["1 result"],
  }),
  Step({
    goal: "Open the list of modes.",
    actions: [click({ role: "button", name: /^Tree/ })],
    cues: ["Form", "View"],
  }),
  Step({
    goal: "Switch to plain text.",
    actions: [click({ role: "button", name: "Text" })],
    cues: [{ role: "textbox", value: /"string": "Hello World"/ }, absent("1 result")],
  }),
];
