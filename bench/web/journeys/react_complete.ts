import { Step, absent, click, fill, press, setChecked, typeText } from "cuestep";
import { appAt } from "./_phrases.js";

export const APP = appAt("todomvc/react/");

export const STEPS = [
  Step({
    goal: "Add a todo.",
    actions: [...fill("What needs to be done?", "Buy milk"), press("enter")],
    cues: ["Buy milk", "1 item left"],
  }),
  Step({ goal: "Add another.", actions: [typeText("Walk the dog\n")], cues: ["Walk the dog", "2 items left"] }),
  Step({
    goal: "Complete the first.",
    actions: [setChecked("Buy milk", true)],
    cues: ["1 item left", "Clear completed"],
  }),
  Step({ goal: "Show what is left.", actions: [click("Active")], cues: ["Walk the dog", absent("Buy milk")] }),
  Step({
    goal: "Show all again.",
    actions: [click("All")],
    cues: [{ role: "checkbox", name: "Buy milk", checked: true }],
  }),
];
