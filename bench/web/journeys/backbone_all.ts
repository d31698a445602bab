import { Step, absent, click, fill, press, setChecked, typeText } from "cuestep";
import { appAt } from "./_phrases.js";

export const APP = appAt("todomvc/backbone/");

export const STEPS = [
  Step({
    goal: "Add three todos.",
    actions: [...fill("What needs to be done?", "Alpha"), press("enter"), typeText("Bravo\nCharlie\n")],
    cues: [{ inOrder: ["Alpha", "Bravo", "Charlie"] }],
    capture: { left: /(\d+) items left/ },
  }),
  Step({
    goal: "Complete them all.",
    actions: [setChecked("Mark all as complete", true)],
    cues: ["0 items left", { role: "checkbox", checked: true, count: 4 }],
  }),
  Step({ goal: "Clear them.", actions: [click("Clear completed")], cues: [absent("Alpha"), absent("items left")] }),
];
